"""Describes a position by the numbers from which its chance of being won is estimated."""

import cython
from cython.cimports.libc.math import log, sqrt

from demine.play.coin_flips import CoinFlips
from demine.play.evaluation.next_clicks import NextClicks
from demine.play.evaluation.shapes import Shapes
from demine.play.odds_map import OddsMap
from demine.play.regions import Regions
from demine.support.buffers import floats

FEATURE_COUNT = 94


class Features:
    """Fills `values` and `shapes`. To change either is to need the value function refitted.

    By region: `_reach` is the prospects of the safe cells beside it, `_safety` that of its safest
    live cell, `_doubt` the sum of its cells' variances, and `_frontier` its cells beside clues.
    """

    def __init__(self, odds: OddsMap, regions: Regions, flips: CoinFlips) -> None:
        self._odds, self._regions, self._flips = odds, regions, flips
        self.values = floats(FEATURE_COUNT)
        self.clicks, self.shapes = NextClicks(odds, flips), Shapes(odds)
        self._reach = floats(0)

    def describe(self, mines: cython.int) -> cython.void:
        """Call when the odds are fresh, and have an uncertain cell."""
        self._regions.find()
        self._flips.weigh()
        count = self._regions.count
        if count > len(self._reach):
            self._reach, self._safety = floats(2 * count), floats(2 * count)
            self._doubt, self._frontier = floats(2 * count), floats(2 * count)
        for region in range(count):
            self._reach[region] = self._safety[region] = self._doubt[region] = 0
            self._frontier[region] = 0
        self._filled = 0
        self._describe_size(mines)
        self._describe_coin_flips()
        self._describe_safe_cells()
        self._describe_frontier()
        self._describe_interior()
        self._describe_regions()
        self._describe_clues()
        self._describe_exposure()
        self.shapes.find()
        self.clicks.describe()
        for at in range(len(self.clicks.values)):
            self._put(self.clicks.values[at])

    def _put(self, value: cython.double) -> cython.void:
        self.values[self._filled] = value
        self._filled += 1

    def _describe_size(self, mines: cython.int) -> cython.void:
        odds = self._odds
        cells: cython.double = odds.cell_count
        left: cython.double = mines - odds.knowledge.mine_count
        entropy = odds.counter.log_layout_count()
        self._put(sqrt(cells))
        self._put(log(left + 1))
        self._put(left / cells)
        self._put(log(1 + max(entropy, 0)))
        self._put(entropy / cells)

    def _describe_coin_flips(self) -> cython.void:
        flips = self._flips
        self._put(flips.frontier_pairs)
        self._put(flips.likely_pairs)
        self._put(flips.interior_pairs)
        self._put(flips.boxes)
        self._put(flips.boxes_at_most)

    def _describe_safe_cells(self) -> cython.void:
        """How much the cells that can be opened for free are likely to tell."""
        odds, knowledge = self._odds, self._odds.knowledge
        live: cython.int = 0
        facing_interior: cython.int = 0
        stuck: cython.double = 1
        best: cython.double = 0
        frontier_doubt: cython.double = 0
        resolving: cython.double = 0
        for at in range(odds.safe_count):
            cell = odds.safe[at]
            prospect = odds.prospect(cell)
            if prospect == 0:
                continue
            live += 1
            stuck *= 1 - min(prospect, 1)
            best = max(best, prospect)
            around = knowledge.around[cell]
            near = cell + knowledge.step[knowledge.lowest_bit[around]]
            self._reach[self._regions.of_cell[near]] += prospect
            interior: cython.int = 0
            doubt: cython.double = 0
            while around:
                near = cell + knowledge.step[knowledge.lowest_bit[around]]
                around &= around - 1
                if odds.groups.of_cell[near] < 0:
                    interior += 1
                else:
                    doubt += odds.chance[near] * (1 - odds.chance[near])
            facing_interior += interior > 0
            frontier_doubt += doubt
            resolving += doubt / (1 + interior)
        self.live_safe_count = live
        self._put(min(live, 1))
        self._put(min(live, 2))
        self._put(log(1 + live))
        self._put(1 - stuck)
        self._put(best)
        self._put(log(1 + facing_interior))
        self._put(sqrt(frontier_doubt))
        self._put(sqrt(resolving))

    def _describe_frontier(self) -> cython.void:
        """The guesses on offer beside clues, and the doubt that only a guess may settle."""
        odds, groups = self._odds, self._odds.groups
        first = second = third = 0.0
        doubt = dead_doubt = excess = 0.0
        cells: cython.int = 0
        for group in range(groups.count):
            member = groups.cells[groups.first[group]]
            if groups.size[group] == 0 or not odds.knowledge.undecided[member]:
                continue
            region, chance = self._regions.of_cell[member], odds.chance[member]
            variance = chance * (1 - chance)
            cells += groups.size[group]
            self._frontier[region] += groups.size[group]
            doubt += groups.size[group] * variance
            excess += groups.size[group] * chance
            self._doubt[region] += groups.size[group] * variance
            dead: cython.int = 0
            for at in range(groups.first[group], groups.first[group] + groups.size[group]):
                dead += odds.unsettled(groups.cells[at]) == 0
            dead_doubt += dead * variance
            if dead == groups.size[group]:
                continue
            safety = 1 - chance
            self._safety[region] = max(self._safety[region], safety)
            third = max(third, min(second, safety))
            second = max(second, min(first, safety))
            first = max(first, safety)
        self._put(log(1 + cells))
        self._put(sqrt(doubt))
        self._put(excess / max(cells, 1))
        self._put(sqrt(dead_doubt))
        self._put(max(first, 0.6))
        self._put(max(second, 0.6))
        self._put(max(third, 0.6))

    def _describe_interior(self) -> cython.void:
        """The guesses on offer away from clues, and how narrow the ground is there."""
        odds, knowledge = self._odds, self._odds.knowledge
        groups = odds.groups
        chance = odds.groups.interior_chance
        cells: cython.int = 0
        for region in range(self._regions.count):
            inside = self._regions.size[region] - cython.cast(cython.int, self._frontier[region])
            cells += inside
            self._doubt[region] += inside * chance * (1 - chance)
            if inside:
                self._safety[region] = max(self._safety[region], 1 - chance)
        corners: cython.int = 0
        missing: cython.int = 3 * odds.plain_edge_count
        best: cython.double = 0
        for at in range(odds.rim_count):
            cell = odds.rim[at]
            if groups.of_cell[cell] < 0 and odds.touched[cell]:
                neighbours = knowledge.bit_count[knowledge.around[cell]]
                missing += 8 - neighbours
                corners += neighbours <= 3
                best = max(best, odds.prospect(cell))
        self._put(log(1 + cells))
        self._put(chance if cells else 0.5)
        self._put(min(corners, 6))
        self._put(min(corners, 1))
        self._put(sqrt(missing))
        self._put(best)

    def _describe_regions(self) -> cython.void:
        """Each region that no safe cell touches will need a guess of its own."""
        regions = self._regions
        main: cython.int = 0
        for region in range(regions.count):
            if regions.size[region] > regions.size[main]:
                main = region
        stranded = stranded_risk = stranded_doubt = closed_risk = closed_entropy = 0.0
        reached = reached_doubt = hopeless_doubt = 0.0
        for region in range(regions.count):
            if region == main:
                continue
            if self._reach[region] > 0:
                reached += 1
                reached_doubt += sqrt(self._doubt[region])
            elif regions.closed[region]:
                closed_risk -= log(max(self._safety[region], 0.5))
                closed_entropy += log(regions.layouts[region])
            elif self._safety[region] == 0:
                hopeless_doubt += self._doubt[region]
            else:
                stranded += 1
                stranded_risk -= log(max(self._safety[region], 0.5))
                stranded_doubt += sqrt(self._doubt[region])
        self._put(reached)
        self._put(reached_doubt)
        self._put(closed_risk)
        self._put(closed_entropy)
        self._put(hopeless_doubt)
        self._put(stranded)
        self._put(stranded_risk)
        self._put(stranded_doubt)
        self._put(regions.size[main] / (self._odds.cell_count + 0.0))
        self._put(regions.closed[main])
        self._put(log(1 + self._reach[main]))
        self._put(1.0 if self._reach[main] > 0 else 0.0)
        self._put(max(self._safety[main], 0.5))
        self._put(log(1 + self._odds.counter.component_count()))

    def _describe_clues(self) -> cython.void:
        """Tight clues pass news along, and loose ones hold it up."""
        groups = self._odds.groups
        knowledge = self._odds.knowledge
        clues = pairs = ones = slack = 0.0
        for clue in range(groups.rules.count):
            centre = groups.rules.name[clue]
            size, need = knowledge.bit_count[knowledge.around[centre]], knowledge.need[centre]
            if size:
                clues += 1
                pairs += 1.0 if size == 2 else 0.0
                ones += 1.0 if need == 1 and size > 2 else 0.0
                slack += min(need, size - need) - 1
        self._put(sqrt(clues))
        self._put(sqrt(pairs))
        self._put(sqrt(ones))
        self._put(sqrt(max(slack, 0)))

    def _describe_exposure(self) -> cython.void:
        """How well the frontier can be seen from cells that may yet be opened."""
        odds, knowledge = self._odds, self._odds.knowledge
        groups = odds.groups
        enclosed = barely_open = unseen = twins = nearly_safe = nearly_mines = narrow = 0.0
        facing = 0.0
        for at in range(groups.frontier_count):
            cell = groups.frontier[at]
            if not knowledge.undecided[cell]:
                continue
            chance = odds.chance[cell]
            variance = chance * (1 - chance)
            interior: cython.int = 0
            blind: cython.double = 1
            around = knowledge.around[cell]
            while around:
                near = cell + knowledge.step[knowledge.lowest_bit[around]]
                around &= around - 1
                interior += groups.of_cell[near] < 0
                blind *= odds.chance[near]
            enclosed += variance if interior == 0 else 0
            barely_open += variance if interior == 1 else 0
            unseen += variance * blind
            twins += variance if groups.size[groups.of_cell[cell]] > 1 and interior < 2 else 0
            narrow += variance * sqrt(blind)
            facing += interior
            nearly_safe += max(1 - 6 * chance, 0)
            nearly_mines += max(5 * chance - 4, 0)
        self._put(sqrt(enclosed))
        self._put(sqrt(barely_open))
        self._put(unseen)
        self._put(narrow)
        self._put(sqrt(twins))
        self._put(sqrt(facing))
        self._put(sqrt(nearly_safe))
        self._put(sqrt(nearly_mines))
