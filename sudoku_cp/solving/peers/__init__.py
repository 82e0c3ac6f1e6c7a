"""Other people's solvers: what they say, whether it is right, and how to ask them."""

from .asking import DEFAULT_TIMEOUT, Peer, PeerSource, ProgramPeer, peers_of, require_plain
from .judging import Fault, PeerResult, judge, judge_grid

__all__ = [
    "DEFAULT_TIMEOUT",
    "Fault",
    "Peer",
    "PeerResult",
    "PeerSource",
    "ProgramPeer",
    "judge",
    "judge_grid",
    "peers_of",
    "require_plain",
]
