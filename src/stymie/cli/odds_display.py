"""Draws odds."""

from stymie.analysis.odds import NO_CHECK, Odds
from stymie.cli.console import console, heading
from stymie.core.words import percent
from stymie.reports.terminal import bar, table


def show_odds(*lines: Odds) -> None:
    for odds in lines:
        _show_line(odds)
    show_notes([note for odds in lines for note in odds.assumptions])


def show_notes(notes: list[str]) -> None:
    if notes:
        console.print("\n".join(["", *dict.fromkeys(notes)]), style="dim")


def _show_line(odds: Odds) -> None:
    checked = list(odds.outcomes) != [NO_CHECK]
    heading(f"{odds.line}: {percent(odds.success)} to succeed" if checked else odds.line)
    for label, outcomes in odds.checks.items() if len(odds.checks) > 1 else [("", odds.outcomes)]:
        bars = table("", "", "", numbers=range(1, 2))
        for name, chance in outcomes.items():
            bars.add_row(f"  {name}", percent(chance), bar(chance))
        if label:
            console.print(label)
        if checked:
            console.print(bars)
    if odds.affected:
        _show_after(odds)


def _show_after(odds: Odds) -> None:
    affected = [odds.after[name] for name in odds.affected]
    tracks = [track for track in affected[0].mean if any(result.mean[track] for result in affected)]
    means = [f"mean {track}" for track in tracks]
    after = table("afterwards", "out", *means, "conditions", numbers=range(1, len(tracks) + 2))
    for name in odds.affected:
        result = odds.after[name]
        conditions = ", ".join(
            f"{each} {percent(chance)}" for each, chance in result.conditions.items()
        )
        after.add_row(
            name, percent(result.out), *(f"{result.mean[each]:.2f}" for each in tracks), conditions
        )
    console.print()
    console.print(after)


def show_odds_table(cells: dict[tuple[str, int], Odds]) -> None:
    """Outcomes down one range, or the chance of success across two."""
    skills = list(dict.fromkeys(skill for skill, _ in cells))
    dns = list(dict.fromkeys(dn for _, dn in cells))
    if len(skills) > 1 and len(dns) > 1:
        grid = table("skill \\ DN", *map(str, dns), numbers=range(len(dns) + 1))
        for skill in skills:
            grid.add_row(skill, *(percent(cells[skill, dn].success, 0) for dn in dns))
        heading("Chance of success")
    else:
        widest = max(cells.values(), key=lambda odds: len(odds.outcomes))
        names = list(
            dict.fromkeys(name for odds in (widest, *cells.values()) for name in odds.outcomes)
        )
        grid = table("skill", "DN", *names, "succeeds", "", numbers=range(len(names) + 3))
        for (skill, dn), odds in cells.items():
            shares = [percent(odds.outcomes.get(name, 0.0)) for name in names]
            grid.add_row(
                skill, str(dn), *shares, percent(odds.success), bar(odds.success, width=12)
            )
    console.print(grid)
