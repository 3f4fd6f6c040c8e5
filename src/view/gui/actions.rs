//! What the buttons and the keys do.

use eframe::egui::{Context, Event, Key, ViewportCommand};

use super::Window;
use crate::diagnostic::Message;
use crate::limits::Steps;
use crate::space::State;
use crate::view::link::Order;
use crate::view::pace::speeds;

pub const ZOOM: f64 = 1.5;
const TURN: f64 = 15.0;
/// The steps that an arrow takes with Shift.
const LEAP: Steps = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    PlayOrPause,
    Forward(Steps),
    Back(Steps),
    Faster,
    Slower,
    Speed(u32),
    Restart,
    Reseed,
    Zoom(f64),
    Fit,
    /// Changes between asking and drawing.
    SwapTool,
    Ink(State),
    /// Changes between the cubes and one layer.
    SwapView,
    Turn(f64),
    /// Moves through the layers.
    Deeper(i64),
    Dismiss,
    Quit,
}

impl Action {
    /// Letters and signs go by what is typed, not by where the key is, so that they suit any keyboard.
    fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Key { key, pressed: true, modifiers, .. } => match key {
                Key::Space => Self::PlayOrPause,
                Key::ArrowRight => Self::Forward(if modifiers.shift { LEAP } else { 1 }),
                Key::ArrowLeft => Self::Back(if modifiers.shift { LEAP } else { 1 }),
                Key::ArrowUp => Self::Faster,
                Key::ArrowDown => Self::Slower,
                Key::PageUp => Self::Deeper(1),
                Key::PageDown => Self::Deeper(-1),
                Key::T => Self::Turn(if modifiers.shift { -TURN } else { TURN }),
                Key::Escape => Self::Dismiss,
                Key::Q | Key::W if modifiers.command => Self::Quit,
                _ => return None,
            },
            Event::Text(text) => match text.to_lowercase().as_str() {
                "+" | "=" => Self::Zoom(ZOOM),
                "-" => Self::Zoom(1.0 / ZOOM),
                "f" => Self::Fit,
                "r" => Self::Restart,
                "n" => Self::Reseed,
                "d" => Self::SwapTool,
                "v" => Self::SwapView,
                "q" => Self::Quit,
                other => Self::Ink(other.parse().ok()?),
            },
            _ => return None,
        })
    }
}

impl Window {
    /// The keys that serve in this world, each with what it does.
    pub fn keys(&self) -> Vec<(Message, Message)> {
        let key = |name: &str| msg!("window-key", name = name);
        let model = &self.status().model;
        let mut keys = vec![
            (msg!("window-key-space"), msg!("window-does-play")),
            (key("← →"), msg!("window-does-step")),
            (key("↓ ↑"), msg!("window-does-speed")),
            (key("- +"), msg!("window-does-zoom")),
            (key("F"), msg!("window-does-fit")),
            (key("R"), msg!("window-does-restart")),
            (key("N"), msg!("window-does-reseed")),
        ];
        if model.uses_cells {
            keys.extend([(key("D"), msg!("window-does-tool")), (key("0…9"), msg!("window-does-ink"))]);
        }
        if model.space().dimensions == 3 {
            keys.extend([
                (key("T"), msg!("window-does-turn")),
                (key("V"), msg!("window-does-view")),
                (msg!("window-key-pages"), msg!("window-does-layer")),
            ]);
        }
        keys.extend([
            (msg!("window-key-escape"), msg!("window-does-dismiss")),
            (key("Q"), msg!("window-does-quit")),
        ]);
        keys
    }

    pub fn read_keys(&mut self, ctx: &Context) {
        // A box in which a number is being typed keeps the keys.
        if ctx.memory(|memory| memory.focused().is_none()) {
            let actions: Vec<_> = ctx.input(|input| input.events.iter().filter_map(Action::of).collect());
            actions.into_iter().for_each(|action| self.act(action, ctx));
        }
    }

    pub fn act(&mut self, action: Action, ctx: &Context) {
        let (model, speed) = (self.status().model.clone(), self.report.speed);
        let is_solid = model.space().dimensions == 3;
        match action {
            Action::PlayOrPause => self.link.set_playing(!self.link.is_playing()),
            Action::Forward(steps) => self.pause_for(Order::Forward(steps)),
            Action::Back(steps) => self.pause_for(Order::Back(steps)),
            Action::Faster => {
                self.act(Action::Speed(speeds().find(|&other| other > speed).unwrap_or(speed)), ctx)
            }
            Action::Slower => {
                self.act(Action::Speed(speeds().rfind(|&other| other < speed).unwrap_or(speed)), ctx)
            }
            Action::Speed(speed) => {
                self.report.speed = speed;
                self.link.send(Order::Speed(speed));
            }
            Action::Restart => self.link.send(Order::Restart { is_reseeded: false }),
            Action::Reseed => self.link.send(Order::Restart { is_reseeded: true }),
            Action::Zoom(factor) => {
                self.look.viewport = self.viewport().map(|now| now.zoomed(factor, [0.0; 2]))
            }
            Action::Fit => {
                self.look.viewport = None;
                self.link.send(Order::Refit);
            }
            Action::SwapTool if model.uses_cells => {
                self.is_drawing = !self.is_drawing;
                if self.is_drawing && self.shows_cubes() {
                    self.act(Action::SwapView, ctx);
                }
            }
            Action::Ink(state) if usize::from(state) < model.states.len() => {
                self.ink = state;
                if !self.is_drawing {
                    self.act(Action::SwapTool, ctx);
                }
            }
            Action::SwapView if is_solid => {
                let (layers, asked) =
                    (self.layers(), self.status().answer.as_ref().map(|answer| answer.pos.z));
                let first = asked.unwrap_or(layers.start().midpoint(*layers.end()));
                (self.look.layer, self.look.viewport) = (self.shows_cubes().then_some(first), None);
                self.is_drawing &= !self.shows_cubes();
            }
            Action::Turn(_) if is_solid && !self.shows_cubes() => self.act(Action::SwapView, ctx),
            Action::Turn(degrees) if is_solid => {
                self.look.turn = (self.look.turn + degrees).rem_euclid(360.0)
            }
            Action::Deeper(_) if self.shows_cubes() => self.act(Action::SwapView, ctx),
            Action::Deeper(by) => {
                let (first, last) = self.layers().into_inner();
                self.look.layer = self.look.layer.map(|layer| layer.saturating_add(by).clamp(first, last));
            }
            Action::Dismiss => self.link.send(Order::Dismiss),
            Action::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
            Action::SwapTool | Action::Ink(_) | Action::SwapView | Action::Turn(_) => {}
        }
    }

    pub fn pause_for(&self, order: Order) {
        // Pausing again would cut short a single step that is under way.
        if self.link.is_playing() {
            self.link.set_playing(false);
        }
        self.link.send(order);
    }
}
