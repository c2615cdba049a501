"""The games, built in or installed as plug-ins. Each is imported only when it is asked for."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
lazy from importlib.metadata import EntryPoint, entry_points

from stymie.core.errors import EncounterError
from stymie.core.game import Game
from stymie.core.words import fold, listing, suggestion

NAMES = tuple(sorted(module.name for module in iter_modules(__path__)))  # those built in
ENTRY_POINTS = "stymie.games"


def all_names() -> tuple[str, ...]:
    return (*NAMES, *sorted(points[0].name for points in _plugins().values()))


def is_game(name: str) -> bool:
    return fold(name) in NAMES or fold(name) in _plugins()


def find_game(name: str) -> Game:
    return _load(name)[0]


def game_folder(name: str) -> Path:
    """Where the game's module is, with its `encounters` beside it."""
    return Path(str(_load(name)[1].__file__)).parent


def find_importer(name: str) -> ModuleType | None:
    """The `importer` module beside the game's own, if it has one. See docs/new-game.md."""
    package = _load(name)[1].__package__
    if not package or find_spec(f"{package}.importer") is None:
        return None
    try:
        return import_module(f"{package}.importer")
    except Exception as error:
        raise EncounterError(f"{package}.importer cannot be loaded: {_cause(error)}") from error


def _load(name: str) -> tuple[Game, ModuleType]:
    if fold(name) in NAMES:
        module = import_module(f"stymie.games.{fold(name)}.game")
        return module.GAME, module
    if fold(name) not in _plugins():
        raise EncounterError(f'There is no game "{name}". {suggestion(name, all_names())}')
    return _load_plugin(_plugins()[fold(name)])


@cache
def _plugins() -> dict[str, list[EntryPoint]]:
    """This reads every installed package's metadata, so a built-in game never asks for it."""
    found: dict[str, list[EntryPoint]] = {}
    for point in entry_points(group=ENTRY_POINTS):
        if fold(point.name) not in NAMES:
            found.setdefault(fold(point.name), []).append(point)
    return found


def _load_plugin(points: list[EntryPoint]) -> tuple[Game, ModuleType]:
    point = points[0]
    packages = [each.dist.name if each.dist else each.value for each in points]
    if len(points) > 1:
        both = listing(sorted(packages), "and")
        raise EncounterError(f'{both} each provide the game "{point.name}". Keep only one.')
    broken = f'The game "{point.name}", from the package {packages[0]}, cannot be loaded'
    try:
        game = point.load()
    except (Exception, SystemExit) as error:  # another's code can fail in any way
        raise EncounterError(f"{broken}: {_cause(error)}") from error
    if not isinstance(game, Game):
        raise EncounterError(f"{broken}: {point.value} is not an instance of Game.")
    if game.name != point.name:
        raise EncounterError(f'{broken}: its Game is named "{game.name}". The two must agree.')
    if "order" not in game.rules_model.model_fields:
        raise EncounterError(f"{broken}: its rules have no order setting.")
    return game, import_module(point.module)


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
