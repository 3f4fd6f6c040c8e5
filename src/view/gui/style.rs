//! The window's colours and letters.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, Context, FontDefinitions, FontFamily, FontId, Frame, RichText, Stroke};
use eframe::egui::{TextFormat, TextStyle, Theme, Ui, vec2};

use crate::colour::{self, Rgb};

pub const PANEL: Color32 = Color32::from_rgb(32, 35, 43);
/// Around a bounded world.
pub const BACKDROP: Color32 = Color32::from_rgb(22, 24, 30);
pub const INK: Color32 = Color32::from_rgb(222, 226, 234);
pub const ACCENT: Color32 = Color32::from_rgb(86, 180, 233);
pub const WARNING: Color32 = Color32::from_rgb(240, 190, 80);
pub const ERROR: Color32 = Color32::from_rgb(255, 120, 110);
const TEXT_SIZE: f32 = 14.0;
pub const SMALL: FontId = FontId::proportional(12.5);
pub const CODE: FontId = FontId::monospace(12.5);

pub fn apply(ctx: &Context) {
    // The font of text has no arrows, and the font of code has.
    let mut fonts = FontDefinitions::default();
    let code = fonts.families[&FontFamily::Monospace].clone();
    fonts.families.entry(FontFamily::Proportional).or_default().extend(code);
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Dark);
    // A press that does not move is a click, however slow the hand or the machine.
    ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    ctx.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(TEXT_SIZE)),
            (TextStyle::Button, FontId::proportional(TEXT_SIZE)),
            (TextStyle::Small, SMALL),
            (TextStyle::Heading, FontId::proportional(19.0)),
            (TextStyle::Monospace, CODE),
        ]);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.extreme_bg_color, visuals.slider_trailing_fill) =
            (PANEL, BACKDROP, true);
        visuals.widgets.noninteractive.fg_stroke.color = INK;
        let button = &mut visuals.widgets.inactive;
        button.fg_stroke.color = INK;
        button.bg_fill = Color32::from_rgb(56, 61, 74);
        button.weak_bg_fill = button.bg_fill;
    });
}

pub fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A colour, made light enough to show on the window's dark ground.
pub fn visible(own @ [red, green, blue]: Rgb) -> Color32 {
    let lightness = (0.3 * f64::from(red) + 0.6 * f64::from(green) + 0.1 * f64::from(blue)) / 255.0;
    let lacking = (0.55 - lightness).max(0.0);
    colour(colour::blend(own, [255; 3], lacking))
}

/// Starts a part of a panel.
pub fn section(ui: &mut Ui, name: String) {
    ui.add_space(6.0);
    ui.label(RichText::new(name).color(ACCENT));
}

/// The border of a message.
pub fn card(colour: Color32) -> Frame {
    Frame::new().fill(BACKDROP).stroke(Stroke::new(1.0, colour)).corner_radius(6).inner_margin(10)
}

/// A sentence, with what it has between backticks set as code.
pub fn prose(text: &str) -> LayoutJob {
    let formats =
        [TextFormat::simple(FontId::proportional(TEXT_SIZE), INK), TextFormat::simple(CODE, WARNING)];
    let mut job = LayoutJob::default();
    for (part, format) in text.split('`').zip(formats.iter().cycle()) {
        job.append(part, 0.0, format.clone());
    }
    job
}
