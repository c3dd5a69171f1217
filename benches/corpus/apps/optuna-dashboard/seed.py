import optuna


def loss(trial: optuna.Trial) -> float:
    heat: int = trial.suggest_int("heat", 160, 240)
    minutes: int = trial.suggest_int("minutes", 10, 60)
    trial.suggest_categorical("shelf", ["top", "middle", "bottom"])
    return abs(heat - 200) + abs(minutes - 35)


optuna.logging.set_verbosity(optuna.logging.WARNING)
for seed, name in enumerate(("bread-crust", "cake-rise", "roast-timing", "biscuit-snap")):
    sampler = optuna.samplers.RandomSampler(seed)
    optuna.create_study(storage="sqlite:///studies.db", study_name=name, sampler=sampler).optimize(loss, n_trials=6)
