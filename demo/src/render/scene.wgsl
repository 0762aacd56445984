struct Globals {
    view_projection: mat4x4<f32>,
    inverse_view_projection: mat4x4<f32>,
    sun_projection: mat4x4<f32>,
    eye: vec3<f32>,
    load_rounds: u32,
    to_sun: vec3<f32>,
    shadow_texel: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

// Late afternoon: a warm sun, and shadows filled by a blue sky.
const SUNLIGHT = vec3(1.05, 0.86, 0.64);
const SKYLIGHT = vec3(0.34, 0.40, 0.58);
const GROUNDLIGHT = vec3(0.30, 0.23, 0.20);
const HORIZON = vec3(0.96, 0.70, 0.52);
const ZENITH = vec3(0.13, 0.29, 0.56);

// The values of `Material` in parts.rs.
const FRAMED = 1u;
const TILED = 2u;
const GLOWING = 3u;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) rotation: vec4<f32>,
    @location(3) centre: vec3<f32>,
    @location(4) half_size: vec3<f32>,
    @location(5) colour: vec3<f32>,
    @location(6) material: u32,
}

fn rotate(q: vec4<f32>, v: vec3<f32>) -> vec3<f32> {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn world_position(vertex: Vertex) -> vec3<f32> {
    return vertex.centre + rotate(vertex.rotation, vertex.position * vertex.half_size);
}

@vertex
fn shadow_vertex(vertex: Vertex) -> @builtin(position) vec4<f32> {
    return globals.sun_projection * vec4(world_position(vertex), 1.0);
}

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) in_shadow_map: vec3<f32>,
    @location(3) local: vec3<f32>,
    @location(4) @interpolate(flat, either) half_size: vec3<f32>,
    @location(5) @interpolate(flat, either) colour: vec3<f32>,
    @location(6) @interpolate(flat, either) material: u32,
}

@vertex
fn surface_vertex(vertex: Vertex) -> Surface {
    let world = world_position(vertex);
    let normal = normalize(rotate(vertex.rotation, vertex.normal / vertex.half_size));
    // Looking the shadow up a little off the surface keeps it from shadowing itself.
    let lifted = world + normal * globals.shadow_texel * 90.0;
    let from_sun = (globals.sun_projection * vec4(lifted, 1.0)).xyz;
    return Surface(
        globals.view_projection * vec4(world, 1.0),
        world,
        normal,
        vec3(from_sun.xy * vec2(0.5, -0.5) + 0.5, from_sun.z),
        vertex.position * vertex.half_size,
        vertex.half_size,
        vertex.colour,
        vertex.material,
    );
}

fn sun_visibility(at: vec3<f32>) -> f32 {
    // Two filtered taps soften the edge enough, and each is slow in software rendering.
    let offset = vec2(0.5, 0.5) * globals.shadow_texel;
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + offset, at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy - offset, at.z);
    return select(1.0, 0.5 * lit, all(abs(at - 0.5) < vec3(0.499)));
}

// How much a material darkens the colour. Its edges are blurred by one pixel, against shimmer.
fn pattern(surface: Surface) -> f32 {
    let gaps = surface.half_size - abs(surface.local);
    let to_edge = max(min(gaps.x, gaps.y), min(max(gaps.x, gaps.y), gaps.z));
    let frame = mix(0.7, 1.0, saturate((to_edge - 0.07) / (fwidth(to_edge) + 1e-5) + 0.5));

    let waves = abs(fract(surface.world.xz * 0.25 + 0.25) - 0.5) - 0.25;
    let squares = clamp(waves / (fwidth(surface.world.xz) * 0.25 + 1e-5), vec2(-1.0), vec2(1.0));
    let tiles = 0.94 + 0.06 * squares.x * squares.y;

    return select(select(1.0, frame, surface.material == FRAMED), tiles, surface.material == TILED);
}

@fragment
fn surface_fragment(surface: Surface) -> @location(0) vec4<f32> {
    let normal = normalize(surface.normal);
    let sun = saturate(dot(normal, globals.to_sun)) * sun_visibility(surface.in_shadow_map);
    let light = SUNLIGHT * sun + mix(GROUNDLIGHT, SKYLIGHT, normal.y * 0.5 + 0.5);
    let lit = surface.colour * pattern(surface) * select(light, vec3(1.0), surface.material == GLOWING);
    let haze = smoothstep(18.0, 170.0, distance(surface.world, globals.eye));
    return vec4(mix(lit, HORIZON, haze), 1.0);
}

struct Screen {
    @builtin(position) clip: vec4<f32>,
    @location(0) ray: vec3<f32>,
}

// One triangle over the whole viewport, on the far plane.
@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> Screen {
    let clip = vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 1.0, 1.0);
    let far = globals.inverse_view_projection * clip;
    return Screen(clip, far.xyz / far.w - globals.eye);
}

@fragment
fn sky_fragment(screen: Screen) -> @location(0) vec4<f32> {
    let ray = normalize(screen.ray);
    let low = 1.0 - saturate(ray.y * 1.6);
    let glow = smoothstep(0.96, 1.0, dot(ray, globals.to_sun));
    return vec4(mix(ZENITH, HORIZON, low * low) + SUNLIGHT * glow * glow, 1.0);
}

// Work for the governor to react to. Each round needs the last, so no compiler can drop one,
// and the result that is added to the picture is too small to see.
@fragment
fn load_fragment(screen: Screen) -> @location(0) vec4<f32> {
    var value = screen.ray;
    for (var round = 0u; round < globals.load_rounds; round++) {
        value = sin(value.yzx * 1.7) + value * 0.3;
    }
    return vec4(value * 1e-6, 0.0);
}
