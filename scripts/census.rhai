// Prints the number of agents of each kind every 50 steps, and when the run ends.

fn report(world) {
    let line = `step ${world.step}:`;
    for kind in world.kinds {
        line += ` ${kind} ${world.count(kind)}`;
    }
    print(line);
}

fn after_step(world) {
    if world.step % 50 == 0 { report(world); }
}

fn on_end(world) {
    if world.step % 50 != 0 { report(world); }
}
