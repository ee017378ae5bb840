"""Fitting slip and guess to a class's answers, each night."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from core.classroom import standings
from core.classroom.roster import Seat, seats_in
from core.classroom.store import ItemFit, item_fits
from core.db.engine import Database, Tx

_FEW_ANSWERS = 8.0  # A class is small, so its items stay near the usual slip and guess for longer.


def fitted_items(group_id: int, seats: Sequence[Seat]) -> list[ItemFit]:
    """Slip and guess, by EM over each pupil's latest answer to each item."""
    import numpy as np

    from core.classroom.dina import fit_dina

    latest = [{seen.item: seen for seen in seat.profile.observations} for seat in seats]
    about = {key: seen.concepts for answered in latest for key, seen in answered.items()}
    keys = [
        key
        for key, count in Counter(key for answered in latest for key in answered).most_common(500)
        if count >= 5
    ]
    if not keys:
        return []
    concepts = sorted({concept for key in keys for concept in about[key]})
    scores = np.array(
        [[answered[key].score if key in answered else np.nan for key in keys] for answered in latest]
    )
    fitted = fit_dina(
        scores,
        np.array([[concept in about[key] for concept in concepts] for key in keys], float),
        _FEW_ANSWERS,
    )
    return [
        ItemFit(group_id, key, float(s), float(g))
        for key, s, g in zip(keys, fitted.slip, fitted.guess, strict=True)
    ]


async def refit(db: Database, group_id: int) -> None:
    fits = await asyncio.to_thread(fitted_items, group_id, await seats_in(db, group_id))

    def keep(tx: Tx) -> None:
        item_fits.remove_where(tx, item_fits.c.group_id == group_id)
        item_fits.add_many(tx, fits)

    await db.run(keep)
    await standings.recount_class(db, group_id)
