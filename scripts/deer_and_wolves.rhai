// The behaviours of the `deer` example, in rhai. The file declares the kinds `deer` and `wolf` with their
// `energy`, the field `grass` on a torus, and the parameters `regrow` and `threshold`.

const NEIGHBOURS = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

fn grow_grass(world) {
    let regrow = world.param("regrow");
    for y in 0..world.height {
        for x in 0..world.width {
            world.set_field("grass", x, y, world.field("grass", x, y) + regrow);
        }
    }
}

fn wander(world, animal) {
    let offset = NEIGHBOURS[world.random_int(0, 7)];
    animal.x += offset[0];
    animal.y += offset[1];
}

fn starve_or_breed(world, animal, threshold) {
    if animal.energy < 0 {
        world.remove(animal);
    } else if animal.energy > threshold {
        animal.energy /= 2;
        let young = world.spawn_at(animal.kind, animal.x, animal.y);
        young.energy = animal.energy;
    }
}

fn graze(world, deer) {
    if world.field("grass", deer.x, deer.y) > 0.5 {
        deer.energy += 2;
        world.set_field("grass", deer.x, deer.y, 0);
    }
    deer.energy -= 0.5;
}

fn hunt(world, wolf) {
    let prey = world.agents_at("deer", wolf.x, wolf.y);
    if prey.is_empty() {
        wolf.energy -= 0.5;
    } else {
        world.remove(prey[world.random_int(0, prey.len() - 1)]);
        wolf.energy += 8;
    }
}

fn before_step(world) {
    let threshold = world.param("threshold");
    grow_grass(world);
    for deer in world.shuffled(world.agents("deer")) {
        wander(world, deer);
        graze(world, deer);
        starve_or_breed(world, deer, threshold);
    }
    for wolf in world.shuffled(world.agents("wolf")) {
        wander(world, wolf);
        hunt(world, wolf);
        starve_or_breed(world, wolf, threshold + 10);
    }
}
