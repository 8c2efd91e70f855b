"""The training loop, which can be stopped at any time and resumed."""

from __future__ import annotations

import copy
import logging
import random
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ...encoder.slots import Convention
from .body import Shape
from .heads import Units
from .lessons import Lesson
from .losses import imitation, losses
from .network import Network
from .syllabus import Cutter, Exercise, Syllabus, size

log = logging.getLogger(__name__)

_SAVE_SECONDS = 600
_REPORT_STEPS = 50
_AVERAGE_STEPS, _AVERAGE_SHARE = 10, 0.04


@dataclass(frozen=True, kw_only=True)
class Schedule:
    steps: int
    pieces: int = 1700  # in a step
    rate: float = 6e-5  # of the top layer
    layer_decay: float = 0.92
    head_rate: float = 6e-4
    warmup: int = 150
    cooldown: float = 0.45  # the last share of the steps, in which the rates fall to nothing
    weight_decay: float = 0.02
    dropout: float = 0.1
    threads: int = 2
    seed: int = 0

    def share(self, step: int) -> float:
        return min(1, (step + 1) / self.warmup, (1 - step / self.steps) / self.cooldown)


def read_units(
    network: Network, embeddings: Tensor, batch: Sequence[Exercise], rate: float = 0.0
) -> list[Units]:
    first, last = network.read(embeddings, [w for _, windows in batch for w in windows], rate)
    sizes = [len(lesson.prose) for lesson, _ in batch]
    conventions = np.repeat([lesson.convention for lesson, _ in batch], sizes)
    units = network.units(first, last, torch.eye(len(Convention))[conventions], rate)
    return [Units(*own) for own in zip(*(column.split(sizes) for column in units), strict=True)]


def trained(state: Path) -> Network:
    """The averaged network of a run's checkpoint."""
    stored = torch.load(state, weights_only=True, mmap=True)
    network = Network(Shape(*stored["shape"]), stored["width"])
    network.load_state_dict(stored["average"])
    return network


class Fitting:
    """Each thread takes a batch of its own, which loses nothing when a core is busy elsewhere."""

    def __init__(
        self,
        network: Network,
        embeddings: Tensor,
        schedule: Schedule,
        teacher: Network | None = None,
    ) -> None:
        """With a `teacher`, the network also learns to read as that does."""
        self.teacher = teacher
        self.network, self.embeddings, self.schedule = network, embeddings, schedule
        self.average = copy.deepcopy(network).requires_grad_(False)
        self.optimisers = [self._optimiser(*group) for group in self._groups()]
        self.step = 0
        self.stop = Event()  # once set, `run` saves and returns

    def _groups(self) -> list[tuple[list[nn.Parameter], float]]:
        body, schedule = self.network.body, self.schedule
        depths = [[body.positions, *body.norm.parameters()]]
        depths += [[*layer.parameters()] for layer in body.layers]
        heads = [p for name, p in self.network.named_parameters() if not name.startswith("body.")]
        rates = (schedule.rate * schedule.layer_decay**depth for depth in range(len(depths)))
        return [(heads, schedule.head_rate), *zip(reversed(depths), rates, strict=True)]

    def _optimiser(self, parameters: list[nn.Parameter], rate: float) -> torch.optim.Optimizer:
        groups = [
            {"params": [p for p in parameters if (p.ndim > 1) == decays], "weight_decay": decay}
            for decays, decay in ((True, self.schedule.weight_decay), (False, 0.0))
        ]
        return torch.optim.AdamW(groups, rate, betas=(0.9, 0.99), eps=1e-7, fused=True)

    def run(
        self,
        lessons: Sequence[tuple[Lesson, float]],
        cutters: Mapping[str, Cutter],
        state: Path | None,
        on_step: Callable[[], object] = bool,
    ) -> Network:
        """Goes on from `state` if that file exists, and writes it every ten minutes."""
        schedule, due = self.schedule, self._restore(state) if state and state.exists() else {}
        random.seed(schedule.seed + self.step)
        np.random.seed(schedule.seed + self.step)
        syllabus, saved = Syllabus(lessons, cutters, due), time.monotonic()
        totals: Counter[str] = Counter()
        torch.set_num_threads(1)
        with ThreadPoolExecutor(schedule.threads, "", torch.set_num_threads, (1,)) as pool:
            while self.step < schedule.steps and not self.stop.is_set():
                batches = syllabus.batches(schedule.threads, schedule.pieces)
                for report in pool.map(self.learn, batches):
                    totals.update(report)
                self._update(pool.map)
                on_step()
                if self.step % _REPORT_STEPS == 0:
                    scale = 100 / totals.pop("pieces")
                    means = " ".join(f"{k} {scale * v:.2f}" for k, v in sorted(totals.items()))
                    log.info("step %d pass %.2f: %s", self.step, syllabus.passes, means)
                    totals.clear()
                if state and time.monotonic() - saved > _SAVE_SECONDS:
                    self._save(state, syllabus.due)
                    saved = time.monotonic()
        if state:
            self._save(state, syllabus.due)
        return self.average

    def learn(self, batch: list[Exercise]) -> dict[str, float]:
        """Add the batch's gradients to the network's. Gives the losses, for the log."""
        network, rate = self.network, self.schedule.dropout
        totals: dict[str, Tensor] = {}
        with torch.autocast("cpu", torch.bfloat16):
            read = read_units(network, self.embeddings, batch, rate)
            with torch.no_grad():
                taught = read_units(self.teacher, self.embeddings, batch) if self.teacher else []
            for number, ((lesson, _), units) in enumerate(zip(batch, read, strict=True)):
                found = losses(network, lesson, units, rate)
                if self.teacher:
                    found |= imitation(
                        network, self.teacher, lesson.prose, units, taught[number], rate
                    )
                for name, loss in found.items():
                    totals[name] = totals.get(name, 0) + loss
        if totals:
            (torch.stack([*totals.values()]).sum() / self.schedule.pieces).backward()
        return {k: v.item() for k, v in totals.items()} | {"pieces": sum(map(size, batch))}

    def _update(self, in_parallel: Callable[..., Any]) -> None:
        share = self.schedule.share(self.step)

        def gradients(optimiser: torch.optim.Optimizer) -> list[Tensor]:
            own = (p for group in optimiser.param_groups for p in group["params"])
            return [p.grad.view(-1) for p in own if p.grad is not None]

        def squares(optimiser: torch.optim.Optimizer) -> float:
            return sum(float(gradient @ gradient) for gradient in gradients(optimiser))

        def update(optimiser: Any) -> None:
            for group in optimiser.param_groups:
                group["lr"] = optimiser.defaults["lr"] * share
            # The fused step divides by this, which clips without another pass over the memory.
            optimiser.grad_scale, optimiser.found_inf = (
                torch.tensor(max(norm, 1.0)),
                torch.zeros(()),
            )
            if np.isfinite(norm):
                optimiser.step()
            optimiser.zero_grad()

        norm = sum(in_parallel(squares, self.optimisers)) ** 0.5
        list(in_parallel(update, self.optimisers))
        self.step += 1
        if self.step % _AVERAGE_STEPS == 0 or self.step == self.schedule.steps:
            weight = max(_AVERAGE_SHARE, 1 / (1 + self.step / _AVERAGE_STEPS / 8))
            for mean, own in zip(self.average.parameters(), self.network.parameters(), strict=True):
                mean.lerp_(own.detach(), weight)

    def _save(self, state: Path, due: dict[str, float]) -> None:
        stored = {"step": self.step, "due": due, "network": self.network.state_dict()}
        stored["shape"], stored["width"] = [*self.network.body.shape], self.network.width
        stored["average"] = self.average.state_dict()
        stored["optimisers"] = [optimiser.state_dict() for optimiser in self.optimisers]
        torch.save(stored, partial := state.with_suffix(".partial"))
        partial.replace(state)

    def _restore(self, state: Path) -> dict[str, float]:
        stored = torch.load(state, weights_only=True)
        self.step = stored["step"]
        self.network.load_state_dict(stored["network"])
        self.average.load_state_dict(stored["average"])
        for optimiser, own in zip(self.optimisers, stored["optimisers"], strict=True):
            optimiser.load_state_dict(own)
        return stored["due"]
