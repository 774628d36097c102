//! Line charts as SVG.

use std::path::Path;

use plotters::prelude::*;

use crate::failure::{Failure, Result};
use crate::files;

/// Okabe and Ito's colours, which readers with colour blindness can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
const PANEL: (u32, u32) = (480, 380);

pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

/// One panel. Both axes start at 0.
pub struct Chart {
    pub title: String,
    pub x_label: &'static str,
    pub series: Vec<Series>,
}

/// Writes `charts` side by side.
pub fn write(path: &Path, charts: &[Chart]) -> Result<()> {
    let mut svg = String::new();
    draw(&mut svg, charts).map_err(|error| Failure::writing(path, error))?;
    files::write(path, svg.as_bytes())
}

fn draw(svg: &mut String, charts: &[Chart]) -> std::result::Result<(), Box<dyn std::error::Error>> {
    let root = SVGBackend::with_string(svg, (PANEL.0 * charts.len() as u32, PANEL.1)).into_drawing_area();
    root.fill(&WHITE)?;
    for (chart, panel) in charts.iter().zip(root.split_evenly((1, charts.len()))) {
        let points = chart.series.iter().flat_map(|series| &series.points);
        let (right, top) = points.fold((0.0, 0.0), |(right, top), &(x, y)| (x.max(right), y.max(top)));
        let [right, top] = [right, top].map(|end: f64| if end > 0.0 { end } else { 1.0 });
        // The legend gets a band of its own, above the curves.
        let legend_rows = if chart.series.len() > 1 { chart.series.len() } else { 0 };
        let mut axes = ChartBuilder::on(&panel)
            .caption(&chart.title, ("sans-serif", 18))
            .margin(14)
            .x_label_area_size(40)
            .y_label_area_size(40)
            .build_cartesian_2d(0.0..right, 0.0..top * (1.05 + 0.15 * legend_rows as f64))?;
        let plain = |value: &f64| format!("{}", (value * 1e6).round() / 1e6);
        let within_data = |value: &f64| if *value <= top * 1.05 { plain(value) } else { String::new() };
        axes.configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .x_labels(7)
            .x_label_formatter(&plain)
            .y_label_formatter(&within_data)
            .label_style(("sans-serif", 14))
            .x_desc(chart.x_label)
            .draw()?;
        for (series, colour) in chart.series.iter().zip(COLOURS.iter().cycle()) {
            let stroke = colour.stroke_width(2);
            let dots = if series.points.len() <= 30 { 2 } else { 0 };
            axes.draw_series(LineSeries::new(series.points.iter().copied(), stroke).point_size(dots))?
                .label(&series.name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], stroke));
        }
        if legend_rows > 0 {
            let mut legend = axes.configure_series_labels();
            legend.position(SeriesLabelPosition::UpperRight).label_font(("sans-serif", 14));
            legend.background_style(WHITE.mix(0.85)).draw()?;
        }
    }
    Ok(root.present()?)
}
