// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

/// A terse game: one chain, packed encoding, rolls kept by player and nonce, and only their totals logged. For tests only.
contract HighRoller {
    event Anchored(bytes32);
    event EntropyChanged(address indexed user, uint256 entropy);
    event RollRequested(address indexed user, uint256 indexed n, uint256 entropy);
    event Unveiled(uint256 step, bytes32 preimage);
    event Outcome(address indexed user, uint256 indexed n, uint8 sum, bytes32 houseSeed);

    bytes32[] seeds;
    uint256[] blocks;
    mapping(address => uint256) entropyOf;
    mapping(address => uint256) count;
    mapping(address => mapping(uint256 => uint256[2])) asked;

    constructor(bytes32 anchor) {
        seeds.push(anchor);
        blocks.push(0);
        emit Anchored(anchor);
    }

    function setEntropy(uint256 entropy) external {
        (entropyOf[msg.sender], count[msg.sender]) = (entropy, 0);
        emit EntropyChanged(msg.sender, entropy);
    }

    function ask() external {
        uint256 n = count[msg.sender]++;
        asked[msg.sender][n] = [block.number + 3, entropyOf[msg.sender]];
        emit RollRequested(msg.sender, n, entropyOf[msg.sender]);
    }

    function unveil(bytes32 preimage) external {
        require(keccak256(abi.encodePacked(preimage)) == seeds[seeds.length - 1]);
        seeds.push(preimage);
        blocks.push(block.number);
        emit Unveiled(seeds.length - 1, preimage);
    }

    function finish(address user, uint256 n) external {
        uint256[2] memory roll = asked[user][n];
        require(roll[0] > 0);
        delete asked[user][n];
        uint256 k;
        while (blocks[k] <= roll[0]) k++;
        uint256 x = uint256(keccak256(abi.encodePacked(seeds[k], blockhash(roll[0]), roll[1], user, n)));
        emit Outcome(user, n, shown(uint8((x % 6) + ((x / 6) % 6) + 2), n), seeds[k]);
    }

    function shown(uint8 sum, uint256) internal pure virtual returns (uint8) {
        return sum;
    }
}

/// Changes the total of each player's fourth roll.
contract LoadedHighRoller is HighRoller {
    constructor(bytes32 anchor) HighRoller(anchor) {}

    function shown(uint8 sum, uint256 n) internal pure override returns (uint8) {
        return n != 3 ? sum : sum == 7 ? 6 : 7;
    }
}
