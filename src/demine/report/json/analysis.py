"""An analysis as a record for JSON."""

from collections.abc import Sequence

from demine.analysis import Analysis
from demine.report.json.encoding import assumed_record
from demine.report.odds import safest_tiers, wrong_flags
from demine.support.wording import all_digits


def analysis_record(
    analysis: Analysis, notes: Sequence[str] = (), *, with_count: bool = True
) -> dict[str, object]:
    count = analysis.count if with_count else None
    safest = sorted(analysis.safe) or next((cells for _, cells in safest_tiers(analysis)), [])
    return {
        "width": analysis.position.width,
        "height": analysis.position.height,
        **assumed_record(analysis.position, analysis.density),
        "trust_flags": analysis.trust_flags,
        "count": None if count is None else all_digits(count),
        "safe": sorted(analysis.safe),
        "mines": sorted(analysis.mines),
        "safest": safest,
        "wrong_flags": wrong_flags(analysis),
        "probabilities": analysis.probabilities.tolist(),
        "notes": list(notes),
    }
