//! A plot as a heat map.

use super::PlotAxis;
use super::plotter::{Plotter, pool, word_for};
use super::values::PlotColumn;
use crate::core::{Result, invalid, require};
use crate::report::figures::{Axis, AxisScale, Blocks, Datum, Drawing, HeatMap, HeatTile, Ramp, extremes};
use crate::report::frame::Aggregation;

/// More tiles cannot hold their values as text.
const MAX_LETTERED_TILES: usize = 2000;
const MAX_TILES: usize = 1_000_000;

impl Plotter<'_> {
    pub(super) fn heat_map(&mut self) -> Result<Drawing> {
        let (options, source) = (self.options, self.source);
        let [y] = &options.y[..] else { return Err(invalid!("a heat map needs one --y; its value is --color")) };
        let x = self.axis(&options.x, PlotAxis::X)?;
        let y = self.axis(y, PlotAxis::Y)?;
        let main = source.main_column().filter(|main| ![&x.name, &y.name].contains(&main));
        let (value, usual) = match options.color.clone().or(main) {
            Some(name) => (self.values(&name, PlotAxis::Color)?, Aggregation::Max),
            None => (PlotColumn::ones(x.places.len(), self.is_log(PlotAxis::Color)), Aggregation::Sum),
        };
        value.require_numbers("the shade of a heat map")?;
        let rows = self.placed_rows(&[&x, &y], &value)?;
        let how = options.combine.unwrap_or(usual);

        let across = Blocks::of(x.labelled(options.x_label.as_ref()), &x.at(&rows));
        let down = Blocks::of(y.labelled(options.y_label.as_ref()), &y.at(&rows));
        let count = across.count * down.count;
        require!(
            count <= MAX_TILES,
            "a heat map has room for {MAX_TILES} tiles and not {count}; narrow it with --where"
        );
        let tile_of = |&row: &usize| (down.index(y.places[row]) * across.count + across.index(x.places[row])) as f64;
        let mut pooled =
            pool(rows.iter().map(tile_of).collect(), &rows, &value, &source.unproved(&[&x, &y, &value]), how)?;

        let mut key = value.labelled(options.color_label.as_ref());
        if pooled.len() < rows.len() && !value.is_count() {
            let is_counted = |axis: &Axis| matches!(axis.scale, AxisScale::Whole | AxisScale::Names(_));
            let is_of_blocks = is_counted(&x.axis) && is_counted(&y.axis) && across.each * down.each > 1.0;
            let size = if is_of_blocks { format!(" of {} x {}", across.each, down.each) } else { String::new() };
            self.notes.on_figure.push(format!("Each tile{size} shows the {} of its rows.", word_for(how)));
        }
        if key.scale == AxisScale::Whole && how == Aggregation::Mean {
            key.scale = AxisScale::Real;
        }
        self.count_off_scale(pooled.iter().map(|tile| tile.at.1))?;
        pooled.retain(|tile| tile.at.1.is_finite());
        let range = extremes(pooled.iter().filter(|tile| tile.is_proved).map(|tile| tile.at.1));
        let mut tiles = vec![HeatTile::Empty; count];
        let mut texts = vec![String::new(); if count <= MAX_LETTERED_TILES { count } else { 0 }];
        let sign = value.sign().filter(|_| x.signs.is_empty() && y.signs.is_empty()).unwrap_or('≈');
        for Datum { at: (place, combined), is_proved, .. } in pooled {
            let place = place as usize;
            tiles[place] = if is_proved { HeatTile::Shade(Ramp::shade(&range, combined)) } else { HeatTile::Unproved };
            if let Some(text) = texts.get_mut(place) {
                let number = value.format(combined);
                *text = if is_proved { number } else { format!("{sign} {number}") };
            }
        }
        Ok(HeatMap { x: across, y: down, tiles, texts, ramp: Ramp::Even(key, range) }.titled(self.title(&value)))
    }
}
