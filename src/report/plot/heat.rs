//! A plot as a heat map.

use super::values::Values;
use super::{Plot, Role, extremes, labelled, pool, word_for};
use crate::core::{Result, invalid, require};
use crate::report::figures::{Axis, Blocks, Drawing, HeatMap, Ramp, Scale, Tile};
use crate::report::frame::Combine;

/// More tiles cannot hold their values as text.
const MAX_LETTERED_TILES: usize = 2000;
const MAX_TILES: usize = 1_000_000;

impl Plot<'_> {
    pub(super) fn heat_map(&mut self) -> Result<Drawing> {
        let (request, source) = (self.request, self.source);
        let [y] = &source.ys[..] else { return Err(invalid!("a heat map needs one --y; its value is --color")) };
        let x = self.axis(&source.x, Role::X)?;
        let y = self.axis(y, Role::Y)?;
        let main = source.main_column().filter(|main| ![&x.name, &y.name].contains(&main));
        let (value, usual) = match source.color.clone().or(main) {
            Some(name) => (self.values(&name, Role::Color)?, Combine::Max),
            None => (Values::ones(x.places.len(), self.is_log(Role::Color)), Combine::Sum),
        };
        value.require_numbers("the shade of a heat map")?;
        let rows = self.placed_rows(&[&x, &y], &value)?;
        let how = request.combine.unwrap_or(usual);

        let across = Blocks::of(labelled(&x, request.x_label.as_ref()), &x.at(&rows));
        let down = Blocks::of(labelled(&y, request.y_label.as_ref()), &y.at(&rows));
        let count = across.count * down.count;
        require!(
            count <= MAX_TILES,
            "a heat map has room for {MAX_TILES} tiles and not {count}; narrow it with --where"
        );
        let tile_of = |&row: &usize| (down.index(y.places[row]) * across.count + across.index(x.places[row])) as f64;
        let mut pooled =
            pool(rows.iter().map(tile_of).collect(), &rows, &value, &source.unproved(&[&x, &y, &value]), how)?;

        let mut key = labelled(&value, request.color_label.as_ref());
        if pooled.len() < rows.len() && !value.is_count() {
            let is_counted = |axis: &Axis| matches!(axis.scale, Scale::Whole | Scale::Names(_));
            let is_of_blocks = is_counted(&x.axis) && is_counted(&y.axis) && across.each * down.each > 1.0;
            let size = if is_of_blocks { format!(" of {} x {}", across.each, down.each) } else { String::new() };
            self.remarks.push(format!("Each tile{size} shows the {} of its rows.", word_for(how)));
        }
        if key.scale == Scale::Whole && how == Combine::Mean {
            key.scale = Scale::Real;
        }
        self.admit(pooled.iter().map(|tile| tile.value))?;
        pooled.retain(|tile| tile.value.is_finite());
        let range = extremes(pooled.iter().filter(|tile| tile.is_proved).map(|tile| tile.value));
        let mut tiles = vec![Tile::Empty; count];
        let mut texts = vec![String::new(); if count <= MAX_LETTERED_TILES { count } else { 0 }];
        let sign = value.sign().filter(|_| x.signs.is_empty() && y.signs.is_empty()).unwrap_or('≈');
        for tile in &pooled {
            let place = tile.place as usize;
            tiles[place] = if tile.is_proved { Tile::Shade(Ramp::shade(&range, tile.value)) } else { Tile::Unproved };
            if let Some(text) = texts.get_mut(place) {
                *text = if tile.is_proved {
                    value.spell(tile.value)
                } else {
                    format!("{sign} {}", value.spell(tile.value))
                };
            }
        }
        Ok(HeatMap { x: across, y: down, tiles, texts, ramp: Ramp::Even(key, range) }.titled(self.title(&value)))
    }
}
