//! The bar of buttons, and the panel with the tools, the parameters and the keys.

use std::ops::RangeInclusive;

use eframe::egui::{
    Button, Color32, DragValue, Grid, RichText, Slider, SliderClamping, StrokeKind, Ui, vec2,
};

use super::actions::{Action, ZOOM};
use super::{NOTICEABLE, Window, style};
use crate::diagnostic::{Message, printable};
use crate::field::Range;
use crate::model::Model;
use crate::space::State;
use crate::view::link::Order;
use crate::view::pace::speeds;

/// With more states than this, a number box stands in for the swatches.
const MOST_SWATCHES: usize = 32;

/// The slider of a parameter.
#[derive(Debug, PartialEq)]
pub struct Knob {
    range: RangeInclusive<f64>,
    /// Whether dragging it gives only whole numbers.
    is_whole: bool,
    /// For a value too near 0 for an even scale, such as the chance of a rare event: the least above 0.
    logarithmic_from: Option<f64>,
}

impl Knob {
    pub fn all(model: &Model) -> Vec<Self> {
        model.params.iter().map(|param| Self::new(param.value, param.range)).collect()
    }

    /// Without a declared range, it runs from 0 to a few times the file's value.
    fn new(value: f64, declared: Option<Range>) -> Self {
        let far = if value == 0.0 { 1.0 } else { (value * 4.0).clamp(f64::MIN, f64::MAX) };
        let Range { low, high } = declared.unwrap_or(Range { low: far.min(0.0), high: far.max(0.0) });
        let is_whole = [value, low, high].iter().all(|number| number.fract() == 0.0) && high - low >= 8.0;
        let is_tiny = low == 0.0 && value > 0.0 && value <= high / 50.0 && !is_whole;
        Self { range: low..=high, is_whole, logarithmic_from: is_tiny.then_some(value / 100.0) }
    }
}

impl Window {
    pub fn toolbar(&mut self, ui: &mut Ui) {
        // It never wraps, or the picture would move under the pointer.
        ui.horizontal(|ui| {
            let (is_playing, status) = (self.link.is_playing(), self.status());
            let (has_past, has_future) = (status.step > status.first_step, status.stopped.is_none());
            self.button(ui, msg!("window-restart"), true, Action::Restart);
            self.button(ui, msg!("window-back"), has_past, Action::Back(1));
            let words = self.words(if is_playing { msg!("window-pause") } else { msg!("window-play") });
            if ui
                .add_enabled(has_future, Button::new(words).selected(true).min_size(vec2(92.0, 0.0)))
                .clicked()
            {
                self.act(Action::PlayOrPause, ui.ctx());
            }
            self.button(ui, msg!("window-forward"), has_future, Action::Forward(1));
            ui.separator();
            self.button(ui, msg!("window-zoom-out"), true, Action::Zoom(1.0 / ZOOM));
            self.button(ui, msg!("window-zoom-in"), true, Action::Zoom(ZOOM));
            self.button(ui, msg!("window-fit"), true, Action::Fit);
            ui.separator();
            self.speed(ui);
            if self.link.busy_for().is_some_and(|time| time >= NOTICEABLE) {
                ui.separator();
                ui.colored_label(style::WARNING, self.words(msg!("window-busy")));
            } else if let Some((pos, _)) = self.pointed {
                ui.separator();
                ui.label(
                    self.words(msg!("window-pointed", place = self.status().model.space().describe(pos))),
                );
            }
        });
    }

    fn button(&mut self, ui: &mut Ui, words: Message, is_enabled: bool, action: Action) {
        if ui.add_enabled(is_enabled, Button::new(self.words(words))).clicked() {
            self.act(action, ui.ctx());
        }
    }

    /// Two buttons, of which the second is the one pressed if `is_second`. The other does `swap`.
    fn choice(&mut self, ui: &mut Ui, words: [Message; 2], is_second: bool, swap: Action) {
        ui.horizontal_wrapped(|ui| {
            for (words, is_chosen) in words.into_iter().zip([!is_second, is_second]) {
                if ui.add(Button::new(self.words(words)).selected(is_chosen)).clicked() && !is_chosen {
                    self.act(swap, ui.ctx());
                }
            }
        });
    }

    fn speed(&mut self, ui: &mut Ui) {
        let speeds: Vec<_> = speeds().collect();
        let mut level = speeds.partition_point(|&speed| speed < self.report.speed);
        ui.spacing_mut().slider_width = 170.0;
        if ui.add(Slider::new(&mut level, 0..=speeds.len() - 1).show_value(false)).changed() {
            self.act(Action::Speed(speeds[level]), ui.ctx());
        }
        ui.label(self.words(msg!("window-speed", speed = self.report.speed)));
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        ui.spacing_mut().slider_width = 145.0;
        self.tools(ui);
        if self.status().model.space().dimensions == 3 {
            self.depth(ui);
        }
        if !self.knobs.is_empty() {
            self.params(ui);
        }
        style::section(ui, self.words(msg!("window-keys")));
        Grid::new("keys").spacing([10.0, 1.0]).min_row_height(0.0).show(ui, |ui| {
            for (key, effect) in self.keys() {
                ui.label(RichText::new(self.words(key)).monospace().color(style::WARNING));
                ui.small(self.words(effect));
                ui.end_row();
            }
        });
    }

    fn tools(&mut self, ui: &mut Ui) {
        ui.colored_label(style::ACCENT, self.words(msg!("window-mouse")));
        if self.status().model.uses_cells {
            self.choice(ui, [msg!("window-ask"), msg!("window-draw")], self.is_drawing, Action::SwapTool);
        }
        ui.small(self.words(match self.is_drawing {
            true => msg!("window-hint-draw"),
            false if self.shows_cubes() => msg!("window-hint-cubes"),
            false => msg!("window-hint-ask"),
        }));
        if self.is_drawing {
            self.inks(ui);
        }
    }

    fn inks(&mut self, ui: &mut Ui) {
        let model = self.status().model.clone();
        ui.horizontal_wrapped(|ui| {
            for (spec, state) in model.states.iter().zip(0..=State::MAX) {
                if model.states.len() > MOST_SWATCHES && state != self.ink {
                    continue;
                }
                let swatch = Button::new("").fill(style::colour(spec.colour)).stroke((1.0, Color32::GRAY));
                let swatch = ui.add(swatch.min_size(vec2(24.0, 24.0)));
                if state == self.ink {
                    ui.painter().rect_stroke(swatch.rect, 5, (3.0, style::ACCENT), StrokeKind::Outside);
                }
                if swatch.on_hover_text(printable(&model.state_name(state))).clicked() {
                    self.ink = state;
                }
            }
            if model.states.len() > MOST_SWATCHES {
                ui.add(DragValue::new(&mut self.ink).range(0..=model.states.len() - 1));
            }
        });
        ui.label(style::prose(&self.words(msg!("window-ink", state = model.state_name(self.ink)))));
    }

    fn depth(&mut self, ui: &mut Ui) {
        style::section(ui, self.words(msg!("window-view")));
        self.choice(ui, [msg!("window-cubes"), msg!("window-layer")], !self.shows_cubes(), Action::SwapView);
        let layers = self.layers();
        match &mut self.look.layer {
            Some(layer) => ui.add(Slider::new(layer, layers).prefix("z = ")),
            None => ui.add(Slider::new(&mut self.look.turn, 0.0..=360.0).suffix("°").max_decimals(0)),
        };
    }

    fn params(&mut self, ui: &mut Ui) {
        style::section(ui, self.words(msg!("window-params")));
        let status = &mut self.report.status;
        ui.scope(|ui| {
            let spacing = ui.spacing_mut();
            (spacing.item_spacing.y, spacing.button_padding.y) = (1.0, 1.0);
            for (index, (knob, now)) in self.knobs.iter().zip(&mut status.params).enumerate() {
                ui.monospace(printable(&status.model.params[index].name));
                let mut value = *now;
                let slider = Slider::new(&mut value, knob.range.clone())
                    .logarithmic(knob.logarithmic_from.is_some())
                    .smallest_positive(knob.logarithmic_from.unwrap_or(1.0))
                    .clamping(SliderClamping::Never)
                    .custom_formatter(|value, _| value.to_string())
                    .custom_parser(|text| {
                        text.trim().replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())
                    })
                    .update_while_editing(false);
                let response = ui.add(slider);
                if response.dragged() || response.drag_stopped() {
                    value = value.clamp(*knob.range.start(), *knob.range.end());
                    value = if knob.is_whole { value.round() } else { value };
                }
                if response.changed() && value != *now {
                    *now = value;
                    self.link.send(Order::SetParam(index, value));
                }
            }
        });
        ui.label(RichText::new(self.words(msg!("window-params-hint"))).small().weak());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_suits_its_parameter() {
        let knob = |low, high, is_whole| Knob { range: low..=high, is_whole, logarithmic_from: None };
        assert!(Knob::new(1e-5, Some(Range { low: 0.0, high: 1.0 })).logarithmic_from.is_some());
        assert_eq!(Knob::new(1.0, Some(Range { low: 0.0, high: 1.0 })), knob(0.0, 1.0, false));
        assert_eq!(Knob::new(25.0, None), knob(0.0, 100.0, true));
        assert_eq!(Knob::new(-0.5, None), knob(-2.0, 0.0, false));
        assert_eq!(Knob::new(0.0, None), knob(0.0, 1.0, false));
    }
}
