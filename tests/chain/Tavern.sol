// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

/// A game that logs little: no client-seed event, no index with a reveal, and no seed with a result. For tests only.
contract Tavern {
    struct Wager {
        uint64 id;
        uint64 sequence;
        bytes32 luck;
    }

    struct Pending {
        address patron;
        Wager wager;
        uint256 target;
    }

    event OwnershipTransferred(address indexed previousOwner, address indexed newOwner);
    event SeasonStarted(uint32 indexed season, bytes32 head, uint64 effectiveAt);
    event WagerPlaced(address indexed patron, Wager wager, uint256 amount);
    event LinkOpened(uint32 indexed season, bytes32 link);
    event WagerSettled(uint64 indexed wagerId, uint8[2] faces, bool expired);
    event Paid(address indexed patron, uint256 amount);

    error Refused();

    address private immutable owner = msg.sender;
    bytes32 private head;
    uint256[] private openedAt;
    bytes32[] private links;
    Pending[] private wagers;
    mapping(address => uint64) private sequences;

    constructor(bytes32 firstHead) {
        head = firstHead;
        emit OwnershipTransferred(address(0), msg.sender);
        emit SeasonStarted(1, firstHead, 0);
    }

    function play(bytes32 luck) external {
        Wager memory wager = Wager(uint64(wagers.length), sequences[msg.sender]++, luck);
        wagers.push(Pending(msg.sender, wager, block.number + 3));
        emit WagerPlaced(msg.sender, wager, 0);
    }

    function open(bytes32 link) external {
        if (msg.sender != owner || keccak256(bytes.concat(link)) != head) revert Refused();
        head = link;
        links.push(link);
        openedAt.push(block.number);
        emit LinkOpened(1, link);
    }

    function settle(uint64 id) external {
        Pending memory pending = wagers[id];
        if (pending.target == 0) revert Refused();
        delete wagers[id];
        uint256 at = 0;
        while (at < links.length && openedAt[at] <= pending.target) at++;
        bool expired = at == links.length;
        if (expired && block.number <= pending.target + 120) revert Refused();
        bytes32 link = expired ? bytes32(0) : links[choose(at, links.length)];
        Wager memory wager = pending.wager;
        uint256 x = uint256(keccak256(abi.encode(link, blockhash(pending.target), wager.luck, pending.patron, wager.sequence)));
        emit WagerSettled(id, [uint8(x % 6) + 1, uint8((x / 6) % 6) + 1], expired);
        emit Paid(pending.patron, 0);
    }

    function choose(uint256 earliest, uint256) internal pure virtual returns (uint256) {
        return earliest;
    }
}

/// Takes the newest link, where the rules say the earliest.
contract CrookedTavern is Tavern {
    constructor(bytes32 firstHead) Tavern(firstHead) {}

    function choose(uint256, uint256 count) internal pure override returns (uint256) {
        return count - 1;
    }
}
