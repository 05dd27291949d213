"""The verbs that leave the fight as it is: things for the app to do."""

from wfrp_tracker.commands.parsing.verb import AppAction, Reader, Verb, verb
from wfrp_tracker.engine.notation.values import checked_name
from wfrp_tracker.model.encounter import kind_of
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import squash
from wfrp_tracker.model.vocabulary import Vocabulary

# The words that `dice` takes, each with what it means.
DICE_WAYS = {"ask": "ask for the players' dice", "roll": "roll every die that is left out"}


def _app_verb(
    form: str,
    summary: str,
    about: str,
    *examples: str,
    aliases: tuple[str, ...] = (),
) -> Verb:
    """Make a verb that takes at most a name or a topic, which fills the `{}` of `about`."""
    name, _, takes = form.partition(" ")

    @verb(
        form,
        summary,
        *(examples or [name]),
        section="Around the fight",
        aliases=aliases,
    )
    def read(reader: Reader) -> AppAction:
        argument = reader.rest("" if takes.startswith("[") else "a name") if takes else ""
        if argument and "NAME" in takes and name != "open":
            checked_name(argument)
        return AppAction(name, " ".join(about.format(argument).split()), argument)

    return read


@verb(
    "details [WHO]",
    "Show or hide the details, on a small screen. With WHO, show theirs.",
    "details",
    "details g1",
    section="Around the fight",
    short={"show|view|inspect WHO": "details WHO"},
)
def _details(reader: Reader) -> AppAction:
    if reader.next is None:
        return AppAction("details", "show or hide the details")
    one = reader.one_of_a_kind()
    return AppAction("details", f"show {one.name}'s details", handles=[one.handle])


@verb(
    "forecast [WHO]",
    "Play the rest of the fight many times. With a foe, plot how many of it the party can take.",
    "forecast",
    "forecast g1",
    section="Around the fight",
    aliases=("danger",),
)
def _forecast(reader: Reader) -> AppAction:
    if reader.next is None:
        return AppAction("forecast", "forecast the fight")
    foe = reader.one_of_a_kind()
    about = f"plot the party's chances against the number of {kind_of(foe)}"
    return AppAction("forecast", about, handles=[foe.handle])


@verb(
    "edit [WHO|ENTRY]",
    "The form for that combatant, or the selected one; or for an entry of the library.",
    "edit",
    "edit g1",
    section="Around the fight",
)
def _edit(reader: Reader) -> AppAction:
    if reader.next is None:
        return AppAction("edit", "edit the selected combatant")
    said = reader.line[reader.next.start :].strip().strip('"')
    entry = reader.library.profile(reader.rules.game, said)
    here = any(squash(said) in (c.handle, squash(c.name)) for c in reader.encounter.in_order)
    if entry and not here:
        reader.at = len(reader.tokens)
        return AppAction("edit", f"edit the library's {entry.name}", entry.name)
    handles = reader.whom(anyone=True, explicit=True)
    if handles[1:]:
        raise Refusal("The form takes one at a time: “set” changes several.")
    return AppAction("edit", f"edit {reader.encounter.name_of(handles[0])}", handles=handles)


@verb(
    "keep WHO [replace]",
    "Put that profile in the library. One that it replaces goes to the trash.",
    "keep g1",
    section="Around the fight",
)
def _keep(reader: Reader) -> AppAction:
    handles = reader.whom(anyone=True)
    replace = reader.keyword("replace") or ""
    return AppAction("keep", "put that profile in the library", replace, handles)


@verb(
    "party [save] [NAME]",
    "The party's sheet, with healing and rest. With “save”, keep the PCs and all that lasts, for"
    " “add party” and for every prepared fight.",
    "party",
    "party save",
    section="Around the fight",
)
def _party(reader: Reader) -> AppAction:
    if not reader.keyword("save"):
        return AppAction("sheet", "open the party's sheet", reader.rest())
    name = reader.rest()
    return AppAction("party", "save the PCs as the party", name and checked_name(name))


@verb(
    "dice ask|roll",
    "Whether the screen asks for a player's die that a line leaves out, or rolls it.",
    "dice roll",
    section="Around the fight",
)
def _dice(reader: Reader) -> AppAction:
    way = reader.choose("way", Vocabulary({way: way for way in DICE_WAYS}))
    return AppAction("dice", f"from now on, {DICE_WAYS[way]}", way)


VERBS = [
    _app_verb(
        "help [TOPIC]",
        "Keys, commands and the rules.",
        "open help {}",
        "help stunned",
        aliases=("?",),
    ),
    _app_verb("menu", "The action menu for the selected combatant.", "open the action menu"),
    _app_verb("palette", "Search all the commands.", "open the command palette"),
    _app_verb("form", "The form that adds a combatant.", "open the form that adds a combatant"),
    _edit,
    _details,
    _app_verb(
        "mend",
        "Pick a step in the log with ↑ and ↓, to change it or strike it out.",
        "pick a step to mend",
    ),
    _dice,
    _app_verb("library", "Search, edit and add from the library.", "open the library"),
    _app_verb(
        "spells",
        "The library's spells, prayers or powers: give one to the selected combatant, or enter"
        " one.",
        "open the spells",
    ),
    _app_verb("import [FILE]", "Bring in stat blocks, a spreadsheet or actors.", "import {}"),
    _keep,
    _party,
    _app_verb(
        "onward",
        "The next fight: a prepared one, or a new one.",
        "choose the next fight",
    ),
    _forecast,
    _app_verb("report", "Who dealt and took what, so far.", "sum the fight up"),
    _app_verb(
        "new [NAME]",
        "A new encounter; the PCs may come along.",
        "start a new encounter {}",
        "new The Mill",
    ),
    _app_verb(
        "open [NAME]",
        "Open a saved encounter, or browse them.",
        "open {}",
        "open The Mill",
        aliases=("saves",),
    ),
    _app_verb(
        "copy NAME", "Save under a second name too.", "save a copy as {}", "copy Before the ogre"
    ),
    _app_verb(
        "save", "Says where the fight is saved. It always is.", "say where the fight is saved"
    ),
    _app_verb(
        "web",
        "The table's page for a TV, and each player's own for their phone: start them,"
        " show their codes, or stop them.",
        "show the players' page",
    ),
    _app_verb("theme [NAME]", "Choose the colours.", "choose the colours {}"),
    _app_verb("quit", "Leave. Nothing is lost.", "quit", aliases=("exit",)),
]
