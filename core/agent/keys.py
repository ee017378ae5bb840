"""Checks on the model keys that learners have stored."""

from core.agent.connections import connections
from core.db.engine import Tx

_SAMPLE = 20


def has_model_key(tx: Tx, learner_id: int) -> bool:
    return connections.count(tx, connections.c.learner_id == learner_id) > 0


def can_open_model_keys(tx: Tx) -> bool:
    """Whether the master key opens a sample of them."""
    return all(tx.vault.opens(held.sealed_key) for held in connections.where(tx, limit=_SAMPLE))
