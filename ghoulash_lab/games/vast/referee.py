"""What every rule needs at hand: the position, chance and the log."""

from dataclasses import dataclass

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.log import Log, Topic
from ghoulash_lab.engine.protocol import Result
from ghoulash_lab.games.vast.cave import Tile, space_name
from ghoulash_lab.games.vast.options import Face, Rules, Symbol
from ghoulash_lab.games.vast.stack import SYMBOLS, Stack, Unseen
from ghoulash_lab.games.vast.state import Phase, VastState, VastTable
from ghoulash_lab.games.vast.words import face_code


@dataclass(slots=True)
class Referee:
    rules: Rules
    stack: Stack
    state: VastState
    table: VastTable
    chance: ChanceSource
    log: Log | None

    def tell(self, template: str, topic: Topic = Topic.PLAIN, **values: object) -> None:
        if self.log:
            self.log.tell(template, 0, topic, whom=None, **values)

    def finish(self, reason: str, won: bool = False) -> None:
        self.table.result = Result((0,) if won else (), reason, self.table.turns)
        self.table.phase = Phase.OVER

    def uncover(self, purpose: str) -> None:
        """Show the back of the next tile of the stack, if there is one."""
        table, tiles = self.table, self.state.tiles
        if table.laid == self.stack.size:
            table.top = None
        elif tiles:
            table.top = tiles[table.laid].symbol
        else:
            weights = Unseen(self.stack, table).back_weights(table.laid)
            table.top = SYMBOLS[self.chance.draw(purpose, weights, SYMBOLS)]

    def lay(self, space: int) -> Symbol:
        """Put the top tile of the stack on a space, Dark. The caller uncovers the next."""
        table, symbol = self.table, self.table.top
        assert symbol is not None
        table.cave[space] = Tile(table.laid, symbol)
        table.laid, table.top = table.laid + 1, None
        return symbol

    def look_at(self, space: int) -> Face:
        """The face of a tile, which the player knows from now on."""
        tile = self.table.cave[space]
        if tile.face:
            return tile.face
        if self.state.tiles:
            face = self.state.tiles[tile.serial]
        else:
            faces = [face for face in self.rules.faces if face.symbol is tile.symbol]
            weights = Unseen(self.stack, self.table).face_weights(tile.serial, faces)
            names = [face_code(face) for face in faces]
            face = faces[self.chance.draw(f"tile {space_name(space)}", weights, names)]
        self.table.cave[space] = tile._replace(face=face)
        return face
