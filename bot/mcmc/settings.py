"""What a run was asked for. With a seed, these settings reproduce every draw."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from bot.text import Refusal

Proposal = Literal["normal", "uniform", "multiplicative"]

MAX_CHAINS = 8
MAX_DRAWS = 2_000_000
MAX_BURN_IN = 500_000
MIN_DRAWS = 10
MAX_SEED = 2**32 - 1
MAX_MAGNITUDE = 1e100


class RunSettings(BaseModel):
    """A field left as None is chosen by the engine. Bounds and start apply to each variable."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    density: str | None = None  # typed, named or a preset; None is the lesson's posterior
    lower: float | None = None
    upper: float | None = None
    step: float | None = None  # the noise's SD, whatever the proposal
    start: float | tuple[float, float] | None = None
    draws: int = 5000  # per chain, after burn-in
    burn_in: int | None = None
    chains: int = 4
    seed: int | None = None
    proposal: Proposal = "normal"
    hastings: bool = True

    def but(self, **changes: object) -> "RunSettings":
        return self.model_copy(update=changes)

    @property
    def burn_in_length(self) -> int:
        """A tenth of the draws unless given, and enough to tune the step in."""
        return min(max(self.draws // 10, 500), 5000) if self.burn_in is None else self.burn_in

    def check(self) -> None:
        """Refuse whatever can be refused without looking at the density."""
        if not 1 <= self.chains <= MAX_CHAINS:
            raise Refusal("mcmc.limit.chains", limit=MAX_CHAINS)
        if self.draws < MIN_DRAWS:
            raise Refusal("mcmc.limit.few_draws", limit=MIN_DRAWS)
        if self.chains * self.draws > MAX_DRAWS:
            each = MAX_DRAWS // self.chains
            raise Refusal("mcmc.limit.draws", limit=MAX_DRAWS, chains=self.chains, each=each)
        if not 0 <= self.chains * self.burn_in_length <= MAX_BURN_IN:
            raise Refusal("mcmc.limit.burn_in", limit=MAX_BURN_IN, each=MAX_BURN_IN // self.chains)
        if self.seed is not None and not 0 <= self.seed <= MAX_SEED:
            raise Refusal("mcmc.limit.seed", limit=MAX_SEED)
        if self.step is not None and not 1 / MAX_MAGNITUDE <= self.step <= MAX_MAGNITUDE:
            raise Refusal("mcmc.limit.step")
        lower, upper = self.bounds
        if not max(lower, -MAX_MAGNITUDE) < min(upper, MAX_MAGNITUDE):
            raise Refusal("mcmc.limit.bounds")

    @property
    def bounds(self) -> tuple[float, float]:
        return (
            float("-inf") if self.lower is None else self.lower,
            float("inf") if self.upper is None else self.upper,
        )
