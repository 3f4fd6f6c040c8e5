//! The window itself, on egui. It shows the driver's last report, and turns what the user does into orders.

mod actions;
mod canvas;
mod controls;
mod launch;
mod notices;
mod plots;
mod style;

use std::time::Duration;

use eframe::egui::{self, CentralPanel, Color32, ColorImage, Context, Frame, Panel, ScrollArea, Ui};
use eframe::egui::{TextureHandle, TextureOptions, ViewportCommand};

pub use launch::open;

use super::link::{Link, Order, Report};
use super::run::Status;
use super::studio::Picture;
use super::viewport::Look;
use crate::diagnostic::{Lang, Message, printable};
use crate::limits::Steps;
use crate::space::{Pos, State};
use crate::world::Group;
use controls::Knob;

/// Work that takes longer than this is shown to be under way.
const NOTICEABLE: Duration = Duration::from_millis(400);
const MOST_COUNTS_IN_TITLE: usize = 8;

struct Window {
    link: Link,
    lang: Lang,
    /// Without its picture, which is in `shown`.
    report: Report,
    shown: Option<(Picture, TextureHandle)>,
    title: String,
    look: Look,
    /// The last one that the driver was sent.
    sent_look: Option<Look>,
    knobs: Vec<Knob>,
    /// Whether the mouse draws; if not, it asks and drags.
    is_drawing: bool,
    ink: State,
    /// The last cell of the stroke under way.
    stroke: Option<Pos>,
    /// The cell under the pointer, and the step at which it is shown.
    pointed: Option<(Pos, Steps)>,
}

impl Window {
    fn new(link: Link, report: Report, lang: Lang) -> Self {
        Self {
            link,
            lang,
            knobs: Knob::all(&report.status.model),
            report,
            shown: None,
            title: String::new(),
            look: Look::default(),
            sent_look: None,
            is_drawing: false,
            ink: 1,
            stroke: None,
            pointed: None,
        }
    }

    fn status(&self) -> &Status {
        &self.report.status
    }

    fn words(&self, message: Message) -> String {
        message.text(self.lang)
    }

    /// Takes the driver's news. This goes on while the window is hidden, so that its title stays true.
    fn refresh(&mut self, ctx: &Context) {
        if let Some(report) = self.link.take_report() {
            self.accept(report);
        }
        if let Some(picture) = self.report.picture.take() {
            self.upload(picture, ctx);
        }
        let title = title(&self.report, self.lang);
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if self.link.is_closed() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn accept(&mut self, mut report: Report) {
        let (old, new) = (&self.report.status, &report.status);
        if old.version != new.version {
            self.knobs = Knob::all(&new.model);
            self.ink = if usize::from(self.ink) < new.model.states.len() { self.ink } else { 1 };
            self.is_drawing &= new.model.uses_cells;
        }
        if old.model.space() != new.model.space() {
            (self.look.viewport, self.look.layer) = (None, None);
        }
        // A control that has just been moved must not jump back to what the driver last knew.
        if report.orders < self.link.orders_sent() && old.version == new.version {
            report.speed = self.report.speed;
            report.status.params.clone_from(&self.report.status.params);
        }
        self.report = report;
    }

    fn upload(&mut self, mut picture: Picture, ctx: &Context) {
        let frame = &mut picture.frame;
        let mut colours = [Color32::BLACK; 256];
        colours.iter_mut().zip(frame.palette.colours()).for_each(|(to, &from)| *to = style::colour(from));
        let pixels = std::mem::take(&mut frame.pixels).into_iter().map(|index| colours[usize::from(index)]);
        let image = ColorImage::new([frame.width, frame.height], pixels.collect());
        let texture = match self.shown.take() {
            Some((_, mut texture)) => {
                texture.set(image, TextureOptions::LINEAR);
                texture
            }
            None => ctx.load_texture("world", image, TextureOptions::LINEAR),
        };
        self.shown = Some((picture, texture));
    }

    fn show(&mut self, ui: &mut Ui) {
        self.read_keys(ui.ctx());
        let frame = Frame::side_top_panel(ui.style()).inner_margin(10);
        Panel::top("toolbar").frame(frame).show(ui, |ui| self.toolbar(ui));
        Panel::left("controls").frame(frame).resizable(false).exact_size(250.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.controls(ui));
        });
        Panel::right("figures").frame(frame).default_size(330.0).size_range(220.0..=800.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.heading(ui);
                self.answer(ui);
                self.plots(ui);
            });
        });
        let area = CentralPanel::no_frame().show(ui, |ui| self.canvas(ui)).inner;
        self.notices(ui.ctx(), area);
        if self.sent_look.replace(self.look) != Some(self.look) {
            self.link.send(Order::Look(self.look));
        }
        let is_waiting = self.report.orders < self.link.orders_sent() || self.link.busy_for().is_some();
        if is_waiting || self.link.is_playing() {
            ui.ctx().request_repaint_after(NOTICEABLE);
        }
    }

    fn heading(&self, ui: &mut Ui) {
        let Status { model, step, seed, .. } = self.status();
        ui.heading(printable(&model.title));
        ui.horizontal_wrapped(|ui| {
            ui.strong(self.words(msg!("window-step", step = *step)));
            let seed = egui::RichText::new(self.words(msg!("window-seed", seed = *seed))).weak();
            ui.add(egui::Label::new(seed).selectable(true));
        });
        ui.add_space(4.0);
    }
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.refresh(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

/// The file's title, the step, the counts, and why the run is not moving.
pub(super) fn title(report: &Report, lang: Lang) -> String {
    let Report { status, notices, .. } = report;
    let counts = status.figures.iter().filter(|figure| figure.group != Group::Measure);
    let state = match status.stopped {
        _ if !notices.failure.is_empty() => Some(msg!("window-title-failed")),
        Some(_) => Some(msg!("window-title-stopped")),
        None => (!report.is_playing).then(|| msg!("window-title-paused")),
    };
    let file = (!notices.file.is_empty()).then(|| msg!("window-title-mistake"));
    let mut parts = vec![status.model.title.clone(), msg!("window-step", step = status.step).text(lang)];
    parts.extend(counts.take(MOST_COUNTS_IN_TITLE).map(|figure| format!("{} {}", figure.name, figure.text)));
    parts.extend(state.into_iter().chain(file).map(|message| message.text(lang)));
    printable(&parts.join(" · "))
}
