from typing import Final


class K:
    def __init__(self) -> None:
        self.lam = 0.9
        self.lam0 = 0.97
        self.ridge = 25.0
        self.n0 = 200.0
        self.study = 0.1
        self.tries = 6
        self.explore = 0.1
        self.rounds = 12
        self.keepq = 0.85
        self.keepv = 0.7
        self.turns = 1
        self.noise = 0.45
        self.soft = 0.1
        self.rows = 3
        self.scale = 2.0
        self.dormant = 4
        self.active = 0.01
        self.a = 1.0
        self.b = 1.0
        self.c = 1.0
        self.d = 1.0
        self.nb = 5.0
        self.wp = 1.0
        self.seed = 0
        self.work = 1.0
        self.bold = 0.3
        self.um = 1.0
        self.thr = 1.8
        self.eta = 0.25
        self.sf = 0.4
        self.sv = 0.12
        self.anneal = 0.5
        self.walk = 0.1
        self.idle = 0.02
        self.gap = 0.01


KN: Final = K()
