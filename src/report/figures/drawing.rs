//! A figure before it has a size: a title, a body that fits itself to any width, and notes.

use super::font::EM;
use super::picture::{Lettering, Picture};
use super::render::Rendering;
use super::style::{INK, WARNING};
use crate::core::Result;
use crate::formats::page::Page;
use itertools::Itertools;
use plotters::prelude::RGBColor;
use std::sync::Arc;

const MARGIN: i32 = EM / 5;
const TITLE_SIZE: i32 = EM * 9 / 8;
/// Two drawings stand side by side if each gets this width.
const LEAST_HALF: i32 = 26 * EM;

#[derive(Clone)]
pub(crate) struct Drawing {
    pub title: String,
    /// It is given a width, and perhaps a height. Without one, it takes the height that it needs.
    body: Arc<dyn Fn(i32, Option<i32>) -> Result<Picture> + Send + Sync>,
    notes: Vec<(String, RGBColor)>,
}

impl Drawing {
    pub(super) fn new(
        title: impl Into<String>,
        body: impl Fn(i32, Option<i32>) -> Result<Picture> + Send + Sync + 'static,
    ) -> Self {
        Self { title: title.into(), body: Arc::new(body), notes: Vec::new() }
    }

    /// Two bodies, each under its own title. A note that both have is given once.
    pub fn pair(title: impl Into<String>, mut parts: [Self; 2]) -> Self {
        let notes = parts.iter_mut().flat_map(|part| std::mem::take(&mut part.notes)).unique().collect();
        let body = move |width: i32, _| {
            let half = Some((width - EM) / 2).filter(|&half| half >= LEAST_HALF);
            let mut both = Picture::new(width, 0);
            for (part, index) in parts.iter().zip(0..) {
                let picture = part.lay_out(half.unwrap_or(width), None, Some(EM))?;
                both.place(picture, half.map_or((0, both.height + index * EM / 2), |half| (index * (half + EM), 0)));
            }
            Ok(both)
        };
        Self { notes, ..Self::new(title, body) }
    }

    /// The same drawing with the user's title, if there is one.
    pub fn titled_as(self, title: Option<&str>) -> Self {
        Self { title: title.map_or(self.title, Into::into), ..self }
    }

    /// Adds a line of text under the body, which stays with it wherever its file goes.
    pub fn remark(&mut self, text: impl Into<String>) {
        self.notes.push((text.into(), INK));
    }

    /// Adds a line of text under the body, in the colour of a warning.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.notes.push((text.into(), WARNING));
    }

    pub fn has_note(&self, text: &str) -> bool {
        self.notes.iter().any(|(note, _)| note == text)
    }

    fn lay_out(&self, width: i32, height: Option<i32>, title_size: Option<i32>) -> Result<Picture> {
        let mut picture = Picture::new(width, 0);
        let mut notes = Picture::new(width, 0);
        if let Some(size) = title_size.filter(|_| !self.title.is_empty()) {
            picture.append_text(&self.title, Lettering { size, ..Lettering::CENTRED });
            picture.height += EM / 4;
        }
        for (text, colour) in &self.notes {
            notes.height = notes.height.max(EM / 4);
            notes.append_text(text, Lettering { colour: *colour, ..Lettering::LEFT });
        }
        let height = height.map(|height| height - picture.height - notes.height);
        picture.append((self.body)(width, height)?);
        picture.append(notes);
        Ok(picture)
    }

    pub fn print(&self, page: &Page) -> Result<Rendering> {
        page.check()?;
        let in_units = |points: f64| (points / page.font_size * f64::from(EM)) as i32;
        let inside = |points| in_units(points) - 2 * MARGIN;
        let mut picture = Picture::new(in_units(page.width), MARGIN);
        let title_size = (!page.no_title).then_some(TITLE_SIZE);
        picture.append(self.lay_out(inside(page.width), page.height.map(inside), title_size)?);
        picture.height += MARGIN;
        Ok(Rendering { picture, page: *page })
    }
}
