//! From a window's size and a scale to the size of the scene.

use crate::SettingError;
use crate::error::check;

/// The scale of each axis that fits a window into a pixel budget:
/// `max(floor, min(1, sqrt(budget_pixels / (width * height))) * render_scale)`.
///
/// The usual `render_scale` is 1 and the usual `floor` 0.25; [`SceneSizer`] has them as defaults.
/// An empty window fits any budget, and a NaN `render_scale` gives the floor.
///
/// ```
/// use acron_governor::pixel_scale;
///
/// assert_eq!(pixel_scale(1280, 720, 1920 * 1080, 1.0, 0.25), 1.0);
/// assert_eq!(pixel_scale(3840, 2160, 1920 * 1080, 0.62, 0.25), 0.31);
/// ```
pub fn pixel_scale(
    width: u32,
    height: u32,
    budget_pixels: u32,
    render_scale: f32,
    floor: f32,
) -> f32 {
    ((budget_fit([width, height], budget_pixels) * f64::from(render_scale)) as f32).max(floor)
}

fn budget_fit([width, height]: [u32; 2], budget_pixels: u32) -> f64 {
    // `min` also turns the NaN or infinity of an empty window into 1.
    libm::sqrt(f64::from(budget_pixels) / (f64::from(width) * f64::from(height))).min(1.0)
}

/// Turns a window's size and a controller's scale into the size of the scene, in pixels.
///
/// The budget, the render scale and the texture limit decide the size at scale 1. The controller's
/// scale then applies to that, so it always has an effect until the floor is reached.
///
/// ```
/// use acron_governor::SceneSizer;
///
/// let sizer = SceneSizer::new().with_pixel_budget(1920 * 1080)?.with_alignment(8)?;
/// assert_eq!(sizer.size([3840, 2160], 1.0), Some([1920, 1080]));
/// assert_eq!(sizer.size([3840, 2160], 0.7), Some([1344, 752]));
/// assert_eq!(sizer.size([1366, 768], 1.0), Some([1366, 768]));
/// assert_eq!(sizer.size([0, 0], 1.0), None);
/// # Ok::<(), acron_governor::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneSizer {
    pixel_budget: Option<u32>,
    render_scale: f32,
    floor: f32,
    alignment: u32,
    texture_limit: Option<u32>,
}

impl Default for SceneSizer {
    fn default() -> Self {
        Self::new()
    }
}

impl SceneSizer {
    /// No budget, alignment or texture limit; a render scale of 1, and a floor of 0.25.
    pub const fn new() -> Self {
        Self {
            pixel_budget: None,
            render_scale: 1.0,
            floor: 0.25,
            alignment: 1,
            texture_limit: None,
        }
    }

    /// Shrinks the scene of a larger window to about this many pixels, before any other scale.
    ///
    /// # Errors
    ///
    /// If it is 0.
    pub fn with_pixel_budget(mut self, pixels: u32) -> Result<Self, SettingError> {
        self.pixel_budget = Some(check("pixel budget", pixels, 1..=u32::MAX, "")?);
        Ok(self)
    }

    /// Sets the player's own scale, which is the most that a controller can reach. Above 1 it supersamples.
    ///
    /// # Errors
    ///
    /// Unless it is from 0.01 to 16.
    #[doc(alias = "max_scale")]
    pub fn with_render_scale(mut self, scale: f32) -> Result<Self, SettingError> {
        self.render_scale = check("render scale", scale, 0.01..=16.0, "")?;
        Ok(self)
    }

    /// Sets the least fraction of the window's width and height, all scales together.
    ///
    /// # Errors
    ///
    /// Unless it is from 0 to 1.
    pub fn with_floor(mut self, floor: f32) -> Result<Self, SettingError> {
        self.floor = check("floor", floor, 0.0..=1.0, "")?;
        Ok(self)
    }

    /// Rounds each side to the nearest multiple of `pixels`, but never past the window's own size
    /// or the texture limit. So a scene at the window's size stays exactly that.
    ///
    /// # Errors
    ///
    /// Unless it is from 1 to 1024.
    pub fn with_alignment(mut self, pixels: u32) -> Result<Self, SettingError> {
        self.alignment = check("alignment", pixels, 1..=1024, " pixels")?;
        Ok(self)
    }

    /// Keeps both sides within the device's largest texture, at the window's aspect ratio.
    ///
    /// # Errors
    ///
    /// If it is 0.
    pub fn with_texture_limit(mut self, pixels: u32) -> Result<Self, SettingError> {
        self.texture_limit = Some(check("texture limit", pixels, 1..=u32::MAX, " pixels")?);
        Ok(self)
    }

    /// The scene's `[width, height]`, each at least 1, or `None` for an empty window, in which
    /// nothing is to be drawn. A NaN or negative `scale` gives the floor.
    pub fn size(&self, window: impl Into<[u32; 2]>, scale: f32) -> Option<[u32; 2]> {
        let window @ [width, height] = window.into();
        if window.contains(&0) {
            return None;
        }
        let limit = self.texture_limit.unwrap_or(u32::MAX);
        let largest = f64::from(limit) / f64::from(width.max(height));
        let fit = self.pixel_budget.map_or(1.0, |it| budget_fit(window, it));
        let full = (fit * f64::from(self.render_scale)).min(largest);
        let total = f64::max(full * f64::from(scale), self.floor.into()).min(largest);

        let alignment = f64::from(self.alignment);
        Some(window.map(|side| {
            let exact = f64::from(side) * total;
            let aligned = (libm::round(exact / alignment).max(1.0) * alignment) as u32;
            let least = if total < 1.0 { 1 } else { side };
            let most = if total > 1.0 { limit } else { side };
            aligned.max(least).min(most).min(limit)
        }))
    }

    /// The pixel budget, if there is one.
    pub fn pixel_budget(&self) -> Option<u32> {
        self.pixel_budget
    }

    /// The player's own scale.
    pub fn render_scale(&self) -> f32 {
        self.render_scale
    }

    /// The least fraction of the window's width and height.
    pub fn floor(&self) -> f32 {
        self.floor
    }

    /// The multiple to which sides are rounded.
    pub fn alignment(&self) -> u32 {
        self.alignment
    }

    /// The longest side allowed, if there is a limit.
    pub fn texture_limit(&self) -> Option<u32> {
        self.texture_limit
    }

    /// The same settings under a device's limit as well as their own.
    #[cfg(any(feature = "wgpu_30", feature = "wgpu_31"))]
    pub(crate) fn within(mut self, limit: u32) -> Self {
        self.texture_limit = Some(self.texture_limit.map_or(limit, |own| own.min(limit)));
        self
    }
}

/// An offscreen target that a scene is drawn to, and that [`force_scene_scale`] can size.
pub trait ScalableTarget {
    /// Makes the scene `size` for a window of `window`. No side of either is 0.
    ///
    /// Returns the size that the scene now has, which is smaller if the target has a limit.
    fn resize(&mut self, window: [u32; 2], size: [u32; 2]) -> [u32; 2];
}

/// Sizes `target` to `scale` times the window, and gives the new size, or `None` if it is still
/// `current`. Call it when the scale moves, and again after the window is resized.
///
/// Each side is at least 1. An empty window, or a scale that is not a finite number above 0,
/// leaves the target as it is.
///
/// ```
/// use acron_governor::{ScalableTarget, force_scene_scale};
///
/// struct Canvas(Vec<u32>);
/// impl ScalableTarget for Canvas {
///     fn resize(&mut self, _window: [u32; 2], [width, height]: [u32; 2]) -> [u32; 2] {
///         self.0.resize((width * height) as usize, 0);
///         [width, height]
///     }
/// }
///
/// let mut canvas = Canvas(Vec::new());
/// let size = force_scene_scale(&mut canvas, [640, 480], 0.5, None);
/// assert_eq!(size, Some([320, 240]));
/// assert_eq!(force_scene_scale(&mut canvas, [640, 480], 0.5, size), None);
/// ```
pub fn force_scene_scale(
    target: &mut (impl ScalableTarget + ?Sized),
    window: impl Into<[u32; 2]>,
    scale: f32,
    current: impl Into<Option<[u32; 2]>>,
) -> Option<[u32; 2]> {
    let (window, current) = (window.into(), current.into());
    let is_new = |size: &[u32; 2]| Some(*size) != current;
    let unbounded = SceneSizer {
        floor: 0.0,
        ..SceneSizer::new()
    };
    let scale = Some(scale).filter(|scale| scale.is_finite() && *scale > 0.0)?;
    let wanted = unbounded.size(window, scale).filter(is_new)?;
    Some(target.resize(window, wanted)).filter(is_new)
}
