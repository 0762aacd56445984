//! Where things stand on a screen of any size, so that none covers another.

use egui::{Rect, Vec2, pos2, vec2};

/// How far from the screen's edge things like to stand.
pub const MARGIN: f32 = 16.0;
/// The least room between two things, and at the screen's edge.
const GAP: f32 = 6.0;
const CROSSHAIR: Vec2 = Vec2::splat(10.0);
const PANEL_WIDTH: f32 = 304.0;
const PANEL_MARGIN: f32 = 8.0;
/// The narrowest screen on which the whole panel fits beside the crosshair.
const SIDE_BY_SIDE: f32 = 2.0 * (PANEL_WIDTH + 2.0 * PANEL_MARGIN);

/// One frame's screen, in egui's points, and the places on it that are taken.
#[derive(Debug)]
pub struct Layout {
    pub screen: Rect,
    /// What the panel leaves of the screen.
    pub room: Rect,
    taken: Vec<Rect>,
}

impl Layout {
    pub fn new(screen: Rect) -> Self {
        Self {
            screen,
            room: screen,
            taken: vec![Rect::from_center_size(screen.center(), CROSSHAIR)],
        }
    }

    /// Sets the panel's area aside: to the right of the crosshair, or on an upright phone above it.
    pub fn reserve_panel(&mut self) -> Rect {
        let (screen, centre) = (self.screen, self.screen.center());
        let mut area = screen.shrink(PANEL_MARGIN);
        area.min.x = area.min.x.max(area.max.x - PANEL_WIDTH);
        if screen.width() >= SIDE_BY_SIDE.min(screen.height()) {
            area.min.x = area.min.x.max(centre.x + PANEL_MARGIN);
            self.room.max.x = area.min.x;
        } else {
            area.max.y = centre.y - PANEL_MARGIN;
            self.room.min.y = area.max.y;
        }
        area
    }

    /// Takes the free place that is nearest to `wanted`, if there is one.
    pub fn place(&mut self, wanted: Rect) -> Option<Rect> {
        let (bounds, size) = (self.room.shrink(GAP), wanted.size());
        // On each axis, the nearest place is the wanted one, or touches an edge or another thing.
        let stops = |axis: usize| {
            let beside = self
                .taken
                .iter()
                .flat_map(move |other| [other.min[axis] - GAP - size[axis], other.max[axis] + GAP]);
            let (first, last) = (bounds.min[axis], bounds.max[axis] - size[axis]);
            let all = [wanted.min[axis], first, last].into_iter().chain(beside);
            all.filter(move |stop| (first..=last).contains(stop))
        };
        let is_free = |place: &Rect| {
            let grown = place.expand(GAP - 0.5);
            !self.taken.iter().any(|other| other.intersects(grown))
        };
        let distance = |place: &Rect| place.min.distance_sq(wanted.min);
        let place = stops(0)
            .flat_map(|x| stops(1).map(move |y| Rect::from_min_size(pos2(x, y), size)))
            .filter(is_free)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        self.taken.push(place);
        Some(place)
    }

    /// For what the player cannot do without. On a screen with no free place, it overlaps.
    pub fn place_anyway(&mut self, wanted: Rect) -> Rect {
        self.place(wanted).unwrap_or(wanted)
    }

    /// A rectangle in a corner of the room, `inset` further from the edges than the margin.
    pub fn corner(&self, corner: egui::Align2, inset: [f32; 2], size: Vec2) -> Rect {
        let inner = self.room.shrink2(vec2(MARGIN, MARGIN) + Vec2::from(inset));
        corner.anchor_size(corner.pos_in_rect(&inner), size)
    }
}
