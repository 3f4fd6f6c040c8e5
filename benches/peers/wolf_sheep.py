"""examples/wolf-sheep.rule in Mesa 3: wolf_sheep.py STEPS

Prints the sheep and wolves of each step, then the seconds taken, which leave out importing Mesa.
"""

import sys
import time
from typing import Any

import numpy as np
from mesa import Model
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid

SIZE = 100
REGROWTH = 10


class Animal(CellAgent):  # type: ignore[misc]
    least_energy: float
    births: float

    def __init__(self, model: Model, cell: Cell, energy: float) -> None:
        super().__init__(model)
        self.cell: Any = cell
        self.energy = energy

    def feed(self) -> float:
        raise NotImplementedError

    def step(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += self.feed() - 1
        if self.energy < self.least_energy:
            self.remove()
        elif self.random.random() < self.births:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy)


class Sheep(Animal):
    least_energy, births = 1, 0.4

    def feed(self) -> float:
        if self.model.countdown[self.cell.coordinate] > 0:
            return 0
        self.model.countdown[self.cell.coordinate] = REGROWTH
        return 5


class Wolf(Animal):
    least_energy, births = 0, 0.2

    def feed(self) -> float:
        sheep = [agent for agent in self.cell.agents if isinstance(agent, Sheep)]
        if not sheep:
            return 0
        self.random.choice(sheep).remove()
        return 13


class Pasture(Model):  # type: ignore[misc]
    """The grass is one array, which is quicker than Mesa's own example with an agent for each patch."""

    def __init__(self) -> None:
        super().__init__(seed=1)
        grid = OrthogonalMooreGrid((SIZE, SIZE), torus=False, random=self.random)
        waits = self.rng.integers(1, REGROWTH + 1, (SIZE, SIZE))
        self.countdown = np.where(self.rng.random((SIZE, SIZE)) < 0.5, 0, waits)
        for kind, count, most_energy in [(Sheep, 1000, 10), (Wolf, 500, 26)]:
            for cell in self.random.choices(grid.all_cells.cells, k=count):
                kind(self, cell, self.random.randint(1, most_energy))

    def step(self) -> None:
        self.agents_by_type[Sheep].shuffle_do("step")
        self.agents_by_type[Wolf].shuffle_do("step")
        self.countdown = np.maximum(self.countdown - 1, 0)


def main(steps: int) -> None:
    start = time.process_time()
    pasture = Pasture()
    for _ in range(steps):
        pasture.step()
        print(*(len(pasture.agents_by_type[kind]) for kind in (Sheep, Wolf)), sep=",")
    print(time.process_time() - start)


if __name__ == "__main__":
    main(int(sys.argv[1]))
