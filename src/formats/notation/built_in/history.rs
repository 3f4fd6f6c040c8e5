//! The names and colours of the states of `Super` rules. `History` rules have the first few.

use crate::colour::Rgb;

pub const STATES: [(&str, Rgb); 26] = [
    ("dead", [16, 18, 24]),
    ("alive", [240, 240, 240]),
    ("trail", [28, 58, 108]),
    ("marked_alive", [255, 205, 130]),
    ("marked_dead", [170, 74, 0]),
    ("start_alive", [240, 228, 66]),
    ("boundary", [112, 116, 126]),
    ("eraser_alive", [240, 170, 215]),
    ("eraser_dead", [122, 58, 98]),
    ("second_alive", [86, 180, 233]),
    ("second_trail", [26, 82, 98]),
    ("third_alive", [60, 215, 160]),
    ("third_trail", [14, 84, 56]),
    ("traceless_1", [200, 205, 225]),
    ("vanishing_label", [150, 90, 70]),
    ("traceless_2", [255, 130, 110]),
    ("removable_label", [128, 104, 84]),
    ("traceless_3", [230, 159, 0]),
    ("cycling_label_1", [140, 132, 72]),
    ("traceless_4", [120, 235, 240]),
    ("cycling_label_2", [88, 124, 140]),
    ("traceless_5", [180, 225, 90]),
    ("cycling_label_3", [128, 100, 150]),
    ("traceless_6", [140, 150, 255]),
    ("hidden_label", [30, 32, 40]),
    ("traceless_7", [215, 110, 255]),
];
