// Summer and winter. The season goes from 1 in midsummer, at step 0, down to `winter` and back, once a `year`.
// It scales the parameter `regrow`, and is written to the parameter `season`; the file needs one of them.

fn setting(world, name, usual) {
    if name in world.params { world.param(name) } else { usual }
}

fn season(world) {
    let winter = setting(world, "winter", 0.2);
    let warmth = (1.0 + cos(2.0 * PI() * world.step / setting(world, "year", 100))) / 2.0;
    winter + (1.0 - winter) * warmth
}

fn on_start(world) {
    if "regrow" !in world.params && "season" !in world.params {
        throw "`hooks seasons` needs a parameter called `regrow` or `season`";
    }
    world.record("season", season(world));
}

fn before_step(world) {
    let now = season(world);
    world.record("season", now);
    if "season" in world.params { world.set_param("season", now); }
    if "regrow" in world.params {
        // A value that this script did not write is the new summer rate.
        if world.param("regrow") != world.memory.seasonal_regrow {
            world.memory.summer_regrow = world.param("regrow");
        }
        world.memory.seasonal_regrow = world.memory.summer_regrow * now;
        world.set_param("regrow", world.memory.seasonal_regrow);
    }
}
