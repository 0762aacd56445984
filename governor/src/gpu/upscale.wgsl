// Stretches the scene's corner of a texture over the whole output.
//
// Texels are loaded, not sampled: clamping their indices to the corner rules out bleeding, and
// formats that the hardware cannot filter work too.

// Whether the scene holds, and the output wants, sRGB-encoded values that the hardware does not convert.
override scene_is_encoded: bool;
override output_is_encoded: bool;

@group(0) @binding(0) var scene: texture_2d<f32>;

struct Point {
    @builtin(position) pixel: vec4f,
    // The position in the scene, in which texel centres are whole numbers.
    @location(0) at: vec2f,
    @location(1) @interpolate(flat, either) last_texel: vec2i,
}

// One triangle that covers the output. The draw call's ranges carry the scene's size, so there is
// no uniform buffer for a second draw in the same submission to overwrite.
@vertex
fn cover(@builtin(vertex_index) vertex: u32, @builtin(instance_index) height: u32) -> Point {
    let size = vec2u(vertex / 3u, height);
    let corner = vertex % 3u;
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    let clip = vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
    return Point(clip, uv * vec2f(size) - 0.5, vec2i(size) - 1);
}

fn decode(color: vec4f) -> vec4f {
    let curve = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, color.rgb / 12.92, color.rgb <= vec3f(0.04045)), color.a);
}

fn encode(color: vec4f) -> vec4f {
    let curve = 1.055 * pow(max(color.rgb, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curve, color.rgb * 12.92, color.rgb <= vec3f(0.0031308)), color.a);
}

// A texel in linear light, in which blending keeps the brightness.
fn texel(point: Point, offset: vec2i) -> vec4f {
    let index = clamp(vec2i(floor(point.at)) + offset, vec2i(0), point.last_texel);
    let color = textureLoad(scene, index, 0);
    if scene_is_encoded { return decode(color); }
    return color;
}

fn output(color: vec4f) -> vec4f {
    if output_is_encoded { return encode(color); }
    return color;
}

// For a scene of the output's own size: exact, and one load.
@fragment
fn copy(point: Point) -> @location(0) vec4f {
    let color = textureLoad(scene, vec2i(point.pixel.xy), 0);
    if scene_is_encoded == output_is_encoded { return color; }
    if scene_is_encoded { return decode(color); }
    return encode(color);
}

@fragment
fn bilinear(point: Point) -> @location(0) vec4f {
    let t = fract(point.at);
    let top = mix(texel(point, vec2i(0, 0)), texel(point, vec2i(1, 0)), t.x);
    let bottom = mix(texel(point, vec2i(0, 1)), texel(point, vec2i(1, 1)), t.x);
    return output(mix(top, bottom, t.y));
}

fn catmull_rom_weights(t: f32) -> vec4f {
    let s = 1.0 - t;
    return 0.5 * vec4f(-t * s * s, 2.0 + t * t * (3.0 * t - 5.0), 2.0 + s * s * (3.0 * s - 5.0), -s * t * t);
}

fn row(point: Point, y: i32) -> mat4x4f {
    return mat4x4f(
        texel(point, vec2i(-1, y)),
        texel(point, vec2i(0, y)),
        texel(point, vec2i(1, y)),
        texel(point, vec2i(2, y)),
    );
}

@fragment
fn sharp(point: Point) -> @location(0) vec4f {
    let t = fract(point.at);
    let across = catmull_rom_weights(t.x);
    let top = row(point, 0);
    let bottom = row(point, 1);
    let rows = mat4x4f(row(point, -1) * across, top * across, bottom * across, row(point, 2) * across);
    // The spline overshoots at edges. Staying within the four nearest texels removes the halo.
    let least = min(min(top[1], top[2]), min(bottom[1], bottom[2]));
    let most = max(max(top[1], top[2]), max(bottom[1], bottom[2]));
    return output(clamp(rows * catmull_rom_weights(t.y), least, most));
}
