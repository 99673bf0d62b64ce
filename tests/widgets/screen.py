"""A stand-in for the browser: it keeps what a board sends, and sends clicks back."""

import json


class Screen:
    def __init__(self, board):
        self.board = board
        self.messages = []
        self.kept = None
        board.send = self._receive
        self.send("hello")

    def _receive(self, message):
        message = json.loads(json.dumps(message))
        message.pop("number", None)
        self.kept = message.pop("kept", self.kept)
        if message["type"] == "receipt":
            self.receipt = message
        elif message["type"] != "kept":
            self.messages.append(message)

    @property
    def film(self):
        return next(message for message in reversed(self.messages) if message["type"] == "film")

    @property
    def heading(self):
        return next(message for message in reversed(self.messages) if message.get("fresh"))

    @property
    def labels(self):
        return [offer["label"] for offer in self.film["offers"]]

    def send(self, kind, **details):
        tick = self.film["tick"] if self.messages else 0
        self.board._handle_custom_msg({"type": kind, "tick": tick, "id": 1, **details}, [])
        return self.messages[-1]

    def takes(self, kind, **details):
        """Whether the board acts on a request, or drops it."""
        self.send(kind, **details)
        return self.receipt["taken"]

    def analyse(self, bouts=1000):
        """Press Analyse, and ask for bouts as the browser does. Returns any progress."""
        state = self.send("analyse")["analysis"]
        while state and bouts:
            state, bouts = self.send("bout", bout=state["bout"])["analysis"], bouts - 1
        return state

    def click(self, label):
        index = next(i for i, text in enumerate(self.labels) if text.startswith(label))
        return self.send("take", offer=index)
