"""The commands and fields as reference pages, for the help and for the docs."""

from itertools import groupby

from wfrp_tracker.commands.parsing.verb import Verb
from wfrp_tracker.commands.short_forms import as_shown
from wfrp_tracker.engine.notation.assignments import fields_of
from wfrp_tracker.engine.ruleset import Page, Ruleset
from wfrp_tracker.games.registry import GRAMMAR, game_of
from wfrp_tracker.model.text import listed

_AN_EVENING = "An evening"
_VERBS_OF_AN_EVENING = (
    "add",
    "give",
    "start",
    "attack",
    "move",
    "wounds",
    "cond",
    "test",
    "next",
    "undo",
    "end",
    "party",
)


def words_page(rules: Ruleset) -> Page:
    """The page that explains the placeholders in a command's form, such as WHO and DIE."""
    keys = [
        key for key, field in fields_of(rules).items() if field.group and field.group != "Lists"
    ]
    return Page(
        "Words",
        "Case, accents and extra spaces do not matter. Most words may be cut to any unique start.",
        [
            (
                "WHO",
                "A handle (g3), a name or its start (anka), a list (g1,g3), a range (g1-3), or pcs,"
                " allies, foes or all. Left out, it is the selected row. If a handle is also"
                " someone's name, @jo is the handle. Any one word of a name will do (otto), and a"
                " plural is all the copies (goblins).",
            ),
            (
                "DIE",
                f"The die as rolled (00 is 100); {game_of(rules).view.called_out} as called out,"
                " -9 to +9; or ? to have it rolled. Left out, it is rolled too, but the screen"
                " asks for a PC's.",
            ),
            ("DIFFICULTY", "very-easy to very-hard, or a modifier such as +20 (mod=+5 below ten)."),
            (
                "CHANGE",
                "A characteristic (ws+10), a skill (dodge-10), attack+10, defence-10, tests-10,"
                " sl+1, damage+2, ap+1, ap.head+1 or trait=Ward:9. In an effect it lasts; on an"
                " attack or a Test it is for that line, and defence goes to the defender.",
            ),
            (
                "FIELD=VALUE",
                f"One of {', '.join(keys)}. Also a skill (dodge=40, skill.Juggling=35), a Condition"
                " (stunned=2), trait=NAME[:N][:DETAIL], talent=, armour= or weapon=. Full Wounds"
                " are w; those left are wounds. A signed value, such as s=+10, is added.",
            ),
            (
                "weapon=NAME:DAMAGE[:TAG…]",
                "Damage is 8, SB+4 or 1d10+3. A tag is ranged, range50, a group or a quality.",
            ),
            (
                "armour=NAME:AP:WHERE[:TAG…]",
                "A piece, on top of any ap. WHERE is head, body, arms, legs or all, joined by +. A"
                " tag is metal or a quality.",
            ),
        ],
    )


def short_forms_page(rules: Ruleset) -> Page:
    """The page of the plain sentences that stand for commands."""
    forms = (
        form_and_line for verb in GRAMMAR.verbs_of(rules) for form_and_line in verb.short.items()
    )
    return Page(
        "Short forms",
        "A few plain sentences stand for commands, and the preview shows which. So do “add 3"
        " thugs” and “add Ragna, WS 45, T 51”. Anything longer is refused.",
        [(as_shown(form), line.replace("BOW", "their ranged weapon")) for form, line in forms],
    )


def also_called(verb: Verb) -> str:
    """A sentence that gives a verb's aliases, or "" if it has none."""
    return f" Also: {listed(verb.aliases, 'or')}." if verb.aliases else ""


def verbs_by_need(rules: Ruleset) -> dict[str, list[Verb]]:
    """The dozen verbs that an evening needs, in order; then the rest, by when they are wanted."""
    verbs = {verb.name: verb for verb in GRAMMAR.verbs_of(rules)}
    groups = {_AN_EVENING: [verbs.pop(name) for name in _VERBS_OF_AN_EVENING]}
    for verb in verbs.values():
        groups.setdefault(verb.section, []).append(verb)
    return groups


def evening_page(rules: Ruleset) -> Page:
    intro = "These are enough for a whole evening, and the bar does most of them for you."
    return Page(_AN_EVENING, intro, [*map(_entry, verbs_by_need(rules)[_AN_EVENING])])


def command_pages(rules: Ruleset) -> list[Page]:
    """A page for each section of the verbs."""
    sections = groupby(GRAMMAR.verbs_of(rules), lambda verb: verb.section)
    return [Page(section, "", [*map(_entry, verbs)]) for section, verbs in sections]


def _entry(verb: Verb) -> tuple[str, str]:
    return verb.form, f"{verb.summary}{also_called(verb)}\n{' · '.join(verb.examples)}"
