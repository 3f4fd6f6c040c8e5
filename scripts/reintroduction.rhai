// Brings back a kind that dies out: five agents, or as many as the parameter `reintroduced` says.

fn on_extinct(world, kind) {
    let count = if "reintroduced" in world.params { world.param("reintroduced") } else { 5 };
    world.spawn_agents(kind, count);
}
