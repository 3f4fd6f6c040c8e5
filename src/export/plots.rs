//! Plots of a run's columns, against the step or against each other.

use std::io::Write;

use super::columns::{self, Column};
use super::series::Series;
use super::{Content, ExportError, Options, Panel, Panels, Present, Recorder, Schedule, Seal};
use crate::diagnostic::{Diagnostic, Lang, Message};
use crate::formats::picture::{self, Chart, ChartFormat, Curve};
use crate::limits::Steps;
use crate::world::{Group, World};

/// More do not fit on a page.
const MOST_PANELS: usize = 12;

struct PlotRecorder<'a> {
    /// The chart has a curve for each column, and gets its points at the end.
    chart: Chart,
    format: ChartFormat,
    columns: Vec<Column>,
    /// None where the chart puts its curves in panels by their size.
    panels: Vec<Panel>,
    are_declared: bool,
    /// The panels that show only the last step, in order.
    presents: Vec<Present>,
    series: Series,
    undefined: Option<Diagnostic>,
    schedule: Schedule,
    out: &'a mut dyn Write,
}

pub fn recorder<'a>(
    is_phase: bool,
    format: ChartFormat,
    world: &World,
    options: &Options,
    out: &'a mut dyn Write,
) -> Result<Box<dyn Recorder + 'a>, ExportError> {
    let Panels { mut columns, panels, are_declared } =
        if is_phase || options.as_first_release || !options.columns.is_empty() {
            Panels { columns: columns::for_picture(world, options)?, panels: Vec::new(), are_declared: false }
        } else {
            Panels::of(world)?
        };
    if is_phase && options.columns.is_empty() {
        // Prey against predator, if there are such.
        columns
            .sort_by_key(|column| (!matches!(column.group, Group::Kind(_)), column.group == Group::State(0)));
    }
    match columns.len() {
        0 | 1 if is_phase => {
            return Err(error!("export-phase-columns").help(msg!("export-add-measure")).into());
        }
        0 if panels.is_empty() => {
            return Err(error!("export-nothing-to-plot").help(msg!("export-add-measure")).into());
        }
        _ => {}
    }
    let model = world.model();
    let curve = |column: &Column| Curve {
        name: column.name.clone(),
        colour: column.colour(model),
        ..Curve::default()
    };
    let (x_label, curves) = match &columns[..] {
        [x, y, ..] if is_phase => (x.name.clone(), vec![Curve { colour: None, ..curve(y) }]),
        all => (options.step_word(), all.iter().map(curve).collect()),
    };
    let chart = Chart {
        title: model.title.clone(),
        x_label,
        curves,
        panels: Vec::new(),
        is_path: is_phase,
        lang: options.number_lang(),
        as_first_release: options.as_first_release,
    };
    Ok(Box::new(PlotRecorder {
        chart,
        format,
        columns,
        panels,
        are_declared,
        presents: Vec::new(),
        series: Series::default(),
        undefined: None,
        schedule: Schedule::of(options),
        out,
    }))
}

impl PlotRecorder<'_> {
    /// Gives the chart its panels. Unless the file chose them, the curves that never change are left out, and
    /// counts of unlike size stand apart.
    fn lay_out(&mut self) {
        let chart = &mut self.chart;
        let varies = |curve: &Curve| {
            let mut heights = curve.points.iter().map(|&(_, y)| y).filter(|y| !y.is_nan());
            heights.next().is_some_and(|first| heights.any(|y| y != first))
        };
        let (is_still, lang) = (!chart.curves.iter().any(varies), chart.lang);
        let (mut panels, mut presents) = (Vec::new(), self.presents.drain(..));
        for Panel { label, content } in &self.panels {
            let panel =
                |curves| picture::Panel { curves, y_label: label.text(lang), ..picture::Panel::default() };
            match content {
                Content::Columns(columns) if self.are_declared => {
                    // The axis says what a lone measure is, so it needs no legend.
                    if let [only] = columns[..]
                        && matches!(self.columns[only].group, Group::Measure | Group::Population)
                    {
                        chart.curves[only].name = label.text(lang);
                    }
                    panels.push(panel(columns.clone()));
                }
                Content::Columns(columns) => {
                    let shown =
                        columns.iter().copied().filter(|&curve| is_still || varies(&chart.curves[curve]));
                    panels.extend(chart.by_size(shown).into_iter().map(panel));
                }
                Content::Present(_) => {
                    panels.extend(presents.next().map(|Present { x_label, y_label, has_bars, curves }| {
                        let first = chart.curves.len();
                        chart.curves.extend(curves.into_iter().map(|(name, points)| Curve {
                            name,
                            points,
                            ..Curve::default()
                        }));
                        let (x_label, y_label) = (Some(x_label.text(lang)), y_label.text(lang));
                        picture::Panel {
                            curves: (first..chart.curves.len()).collect(),
                            y_label,
                            x_label,
                            has_bars,
                        }
                    }))
                }
            }
        }
        if panels.len() > MOST_PANELS {
            let title =
                msg!("export-first-panels", title = &chart.title, shown = MOST_PANELS, panels = panels.len());
            chart.title = title.text(chart.lang);
            panels.truncate(MOST_PANELS);
        }
        chart.panels = panels;
    }
}

/// Puts the title and the labels of a built-in example in the chart's language. A file's own words stay as they are.
fn translate_example(chart: &mut Chart) {
    let lang = chart.lang;
    let Some(title) = Message::in_english("examples-title-", &chart.title).filter(|_| lang != Lang::En)
    else {
        return;
    };
    chart.title = title.text(lang);
    let axes = chart.panels.iter_mut().flat_map(|panel| panel.x_label.iter_mut().chain([&mut panel.y_label]));
    for words in axes.chain(chart.curves.iter_mut().map(|curve| &mut curve.name)) {
        if let Some(label) = Message::in_english("examples-label-", words) {
            *words = label.text(lang);
        }
    }
}

impl Recorder for PlotRecorder<'_> {
    fn schedule(&self) -> Option<Schedule> {
        Some(self.schedule)
    }

    fn record(&mut self, world: &World, _: Steps) -> Result<(), ExportError> {
        let amounts = columns::amounts(&self.columns, world)?;
        if self.undefined.is_none() {
            self.undefined = columns::undefined_among(&self.columns, &amounts, world.step());
        }
        let values: Vec<f64> = amounts.iter().map(|amount| amount.to_f64().unwrap_or(f64::NAN)).collect();
        self.series.push(world.step() as f64, &values);
        Ok(())
    }

    fn record_last(&mut self, world: &World) -> Result<(), ExportError> {
        for panel in &self.panels {
            if let Content::Present(index) = panel.content {
                self.presents.push(Present::of(world, index)?);
            }
        }
        Ok(())
    }

    fn undefined(&self) -> Option<&Diagnostic> {
        self.undefined.as_ref()
    }

    fn finish(mut self: Box<Self>, seal: &Seal) -> Result<(), ExportError> {
        for (column, curve) in self.chart.curves.iter_mut().enumerate() {
            curve.points =
                if self.chart.is_path { self.series.path(0, 1) } else { self.series.curve(column) };
        }
        self.lay_out();
        translate_example(&mut self.chart);
        let block = (self.format == ChartFormat::Png).then(|| seal(None)).flatten();
        Ok(self.chart.write(self.out, self.format, block.as_ref())?)
    }
}
