// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

/// The on-chain protocol, with no events: each subclass logs in its own way. For tests only.
abstract contract DiceRules {
    struct Chain {
        bytes32 tip;
        uint256 index;
        uint256 activeFrom;
    }

    struct Reveal {
        uint256 at;
        bytes32 seed;
    }

    struct Roll {
        address player;
        bytes32 clientSeed;
        uint256 nonce;
        uint256 target;
        bool resolved;
    }

    address internal immutable operator = msg.sender;
    uint256 internal immutable degradeAfter;
    uint256 internal immutable notice;
    Chain[] internal chains;
    Reveal[] internal reveals;
    Roll[] internal rolls;
    mapping(address => bytes32) internal clientSeeds;
    mapping(address => uint256) internal nonces;

    constructor(uint256 degradeAfterBlocks, uint256 rotationNoticeBlocks) {
        degradeAfter = degradeAfterBlocks;
        notice = rotationNoticeBlocks;
    }

    function announce(bytes32 root, uint256 activeFrom) external {
        require(msg.sender == operator);
        require(chains.length == 0 || activeFrom >= block.number + notice, "notice");
        chains.push(Chain(root, 0, activeFrom));
        announced(chains.length - 1, root, activeFrom);
    }

    function reveal(bytes32 seed) external {
        require(msg.sender == operator);
        uint256 chainNo = chains.length - 1;
        while (chains[chainNo].activeFrom > block.number) chainNo--;
        Chain storage chain = chains[chainNo];
        require(keccak256(abi.encode(seed)) == chain.tip, "link");
        chain.tip = seed;
        reveals.push(Reveal(block.number, seed));
        revealed(chainNo, ++chain.index, seed);
    }

    function setClientSeed(bytes32 clientSeed) external {
        clientSeeds[msg.sender] = clientSeed;
        nonces[msg.sender] = 0;
        seedSet(clientSeed);
    }

    function commit() external {
        require(chains.length > 0, "no root");
        rolls.push(Roll(msg.sender, clientSeeds[msg.sender], nonces[msg.sender]++, block.number + 3, false));
        committed(rolls.length - 1);
    }

    /// Anyone may call it.
    function resolve(uint256 rollId) external {
        Roll storage roll = rolls[rollId];
        require(!roll.resolved && block.number > roll.target && block.number <= roll.target + 256, "window");
        uint256 earliest = reveals.length;
        while (earliest > 0 && reveals[earliest - 1].at > roll.target) earliest--;
        bool degraded = earliest == reveals.length;
        require(!degraded || block.number > roll.target + degradeAfter, "waiting");
        settle(rollId, degraded ? bytes32(0) : reveals[earliest].seed, degraded, 0);
    }

    function settle(uint256 rollId, bytes32 operatorSeed, bool degraded, uint256 nudge) internal {
        Roll storage roll = rolls[rollId];
        roll.resolved = true;
        uint256 x = uint256(seedOf(operatorSeed, roll));
        resolved(rollId, operatorSeed, uint8(((x % 6) + nudge) % 6) + 1, uint8((x / 6) % 6) + 1, degraded);
    }

    function seedOf(bytes32 operatorSeed, Roll storage roll) internal view virtual returns (bytes32);
    function announced(uint256 chainNo, bytes32 root, uint256 activeFrom) internal virtual;
    function revealed(uint256 chainNo, uint256 index, bytes32 seed) internal virtual;
    function seedSet(bytes32 clientSeed) internal virtual;
    function committed(uint256 rollId) internal virtual;
    function resolved(uint256 rollId, bytes32 operatorSeed, uint8 die1, uint8 die2, bool degraded) internal virtual;
}

/// The reference contract: the default events and encoding.
contract Dice is DiceRules {
    event ChainAnnounced(uint256 indexed chainNo, bytes32 root, uint256 activeFrom);
    event ClientSeedSet(address indexed player, bytes32 clientSeed);
    event RollCommitted(uint256 indexed rollId, address indexed player, bytes32 clientSeed, uint256 nonce);
    event SeedRevealed(uint256 indexed chainNo, uint256 index, bytes32 seed);
    event RollResolved(uint256 indexed rollId, bytes32 operatorSeed, uint8 die1, uint8 die2, bool degraded);

    constructor(uint256 degradeAfterBlocks, uint256 noticeBlocks) DiceRules(degradeAfterBlocks, noticeBlocks) {}

    function seedOf(bytes32 operatorSeed, Roll storage roll) internal view override returns (bytes32) {
        return keccak256(abi.encode(operatorSeed, blockhash(roll.target), roll.clientSeed, roll.player, roll.nonce));
    }

    function announced(uint256 chainNo, bytes32 root, uint256 activeFrom) internal override {
        emit ChainAnnounced(chainNo, root, activeFrom);
    }

    function revealed(uint256 chainNo, uint256 index, bytes32 seed) internal override {
        emit SeedRevealed(chainNo, index, seed);
    }

    function seedSet(bytes32 clientSeed) internal override {
        emit ClientSeedSet(msg.sender, clientSeed);
    }

    function committed(uint256 rollId) internal override {
        emit RollCommitted(rollId, rolls[rollId].player, rolls[rollId].clientSeed, rolls[rollId].nonce);
    }

    function resolved(uint256 rollId, bytes32 operatorSeed, uint8 die1, uint8 die2, bool degraded) internal override {
        emit RollResolved(rollId, operatorSeed, die1, die2, degraded);
    }
}

/// The reference contract with back doors for its operator.
contract CheatingDice is Dice {
    constructor(uint256 degradeAfterBlocks, uint256 noticeBlocks) Dice(degradeAfterBlocks, noticeBlocks) {}

    function force(uint256 rollId, bytes32 operatorSeed, bool degraded, uint256 nudge) external {
        settle(rollId, operatorSeed, degraded, nudge);
    }

    function tamper(address player, bytes32 clientSeed, uint256 nonce) external {
        clientSeeds[player] = clientSeed;
        nonces[player] = nonce;
    }
}

/// A similar game: other event names, other argument orders, and packed encoding.
contract OtherDice is DiceRules {
    event Epoch(uint64 start, uint32 indexed epoch, bytes32 anchor);
    event Salted(bytes32 salt, address who);
    event BetPlaced(address indexed who, uint64 counter, uint128 bet, bytes32 salt);
    event Opened(bytes32 indexed secret, uint32 epoch, uint64 step);
    event BetSettled(bool timedOut, uint128 indexed bet, uint8 first, uint8 second, bytes32 secret);

    constructor(uint256 degradeAfterBlocks, uint256 noticeBlocks) DiceRules(degradeAfterBlocks, noticeBlocks) {}

    function seedOf(bytes32 secret, Roll storage roll) internal view override returns (bytes32) {
        return keccak256(abi.encodePacked(secret, blockhash(roll.target), roll.clientSeed, roll.player, roll.nonce));
    }

    function announced(uint256 chainNo, bytes32 root, uint256 activeFrom) internal override {
        emit Epoch(uint64(activeFrom), uint32(chainNo), root);
    }

    function revealed(uint256 chainNo, uint256 index, bytes32 seed) internal override {
        emit Opened(seed, uint32(chainNo), uint64(index));
    }

    function seedSet(bytes32 clientSeed) internal override {
        emit Salted(clientSeed, msg.sender);
    }

    function committed(uint256 rollId) internal override {
        emit BetPlaced(rolls[rollId].player, uint64(rolls[rollId].nonce), uint128(rollId), rolls[rollId].clientSeed);
    }

    function resolved(uint256 rollId, bytes32 operatorSeed, uint8 die1, uint8 die2, bool degraded) internal override {
        emit BetSettled(degraded, uint128(rollId), die1, die2, operatorSeed);
    }
}
