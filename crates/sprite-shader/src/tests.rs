use spriggan_engine_core::{Color, Image, ShaderSource};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::{Sprite, SpriteError};
use spriggan_test_kit::Wgsl;

use super::*;

/// It declares names that Spriggan's own WGSL has too, and uses them as members and swizzles.
const CLASHING: &str = "/* a /* nested */ comment: var */
    const x = 0.5; // @
    struct Frame { x: f32, shade: vec4f }
    alias Quad = vec4f;
    fn shade(frame: Frame) -> Quad { let user_x = 2.0; return frame.shade * frame.x * x * user_x; }
    fn fragment(in: SpriteFragment) -> vec4f {
        if in.value.x > x { discard; }
        return shade(Frame(in.uv.x, frame_sample(in.uv) + textureSample(frame_texture, frame_sampler, in.uv)));
    }";

fn page() -> Atlas {
    let atlas = Atlas::new();
    atlas.add_image(Image::from_fn([1, 1], |_, _| Color::WHITE).unwrap()).unwrap();
    atlas
}

fn validate_in_the_real_module(shader: &SpriteShader) {
    let mut layer = Layer::new(&Atlas::new());
    layer.set_shader(shader);
    let columns: Vec<_> = layer.slots().gpu_columns().map(|column| (column.name, column.stride)).collect();
    Wgsl::validate(
        &spriggan_sprite_pipeline::QuadShader::sample(
            spriggan_sprite_pipeline::ContextWgsl::new(spriggan_shaders::PLACE_FLAT),
            &columns,
            layer.slots().hooks(),
        )
        .wgsl(),
    );
}

#[track_caller]
fn assert_fault(source: &str, place: (usize, usize), words: &str) {
    match SpriteShader::new(source) {
        Err(ShaderError::Wgsl { line, column, message }) => {
            assert!((line, column) == place && message.contains(words), "line {line}, column {column}: {message}");
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_shaders_names_are_its_own() {
    validate_in_the_real_module(&SpriteShader::with_textures(CLASHING, [("frame", &page())]).unwrap());
}

#[test]
fn no_store_to_a_matrix_in_a_struct_is_lost_in_hlsl() {
    let source = |body: &str| {
        format!(
            "struct Warp {{ turn: mat2x2f, wide: mat3x2f, many: array<mat4x2f, 2> }} struct Outer {{ warps: array<Warp, 2> }}
            fn through(warp: ptr<function, Warp>) {{ (*warp).turn = mat2x2f(); (*warp).wide *= 2.0; }}
            fn fragment(in: SpriteFragment) -> vec4f {{ var warp: Warp; var outer: Outer; let i = u32(in.uv.x);\n{body}
            through(&warp); return vec4f(warp.turn * outer.warps[1].wide[2], warp.many[0][0]); }}"
        )
    };
    for body in [
        "warp.turn = mat2x2f(1.0, 2.0, 3.0, 4.0); warp.turn *= warp.turn /* ; { */ ;",
        "if i > 0u { warp.wide[i] = vec2(1, 0); } else { warp.wide[i].y -= 1.0; }",
        "loop { continuing { warp.many[i][i][i] = 1.0; warp.many[1] = mat4x2f(); break if true; } }",
        "switch i { default { outer.warps[i].turn = warp.turn; (outer.warps[0].wide)[i] = in.uv; } }",
        "let whole = &outer; (*whole).warps[1].turn = mat2x2f(); whole.warps[0].turn = mat2x2f(); *&warp.turn *= 2.0;",
        "let user_0 = 1.0; let user_1 = 2.0; (warp.turn) = mat2x2f(user_0, user_1, 0.0, 0.0);",
        "for (var own = mat2x2f(); own[0].x < 1.0; own[i] += 1.0) { let column = &warp.turn[1]; *column = in.uv; }",
    ] {
        validate_in_the_real_module(&SpriteShader::new(&source(body)).unwrap());
    }
    for (body, column) in [
        ("for (warp.turn = mat2x2f(); i > 9u;) {}", 6),
        ("for (; i > 9u; warp.turn *= 2.0) {}", 16),
        ("let turn = &warp.turn; *turn = mat2x2f();", 24),
    ] {
        assert_fault(&source(body), (4, column), "DirectX 12");
    }
}

#[test]
fn faults_are_placed_in_the_users_text() {
    let body = |body: &str| format!("const é = 1.0;\r\nfn fragment(in: SpriteFragment) -> vec4f {{\n{body}\n}}");
    assert_fault(&body("let a = é + é + nope;"), (3, 17), "`nope`");
    assert_fault(&body("return uniforms.batch.fade;"), (3, 8), "`uniforms`");
    assert_fault(&body("return noise_sample(in.uv);"), (3, 8), "`noise_sample`");
    assert_fault(&body("let a = é +;"), (3, 12), "expected");
    assert_fault(&body("return in.color * in.uv;"), (3, 8), "");
    assert_fault(&body("/* return"), (3, 1), "never ends");
    assert_fault(&body("if é > 0.0 { return in.color;"), (4, 2), "ends too soon");
    assert_fault(&body("} @group(0) @binding(0) var<uniform> a: f32; fn b() {"), (3, 3), "only functions");
    assert_fault("", (1, 1), "needs `fn fragment");
    assert_fault("\nfn fragment() -> f32 { return 1.0; }", (2, 4), "needs `fn fragment");
}

#[test]
fn whatever_is_accepted_is_valid_when_drawn() {
    let (mut random, texture) = (fastrand::Rng::with_seed(5), page());
    let insertions = [
        "",
        "",
        "}",
        "{",
        ";",
        "x",
        "é",
        "/*",
        "//",
        "\n",
        "@",
        "frames",
        "var",
        "fn ",
        "user_",
        "workgroupBarrier();",
    ];
    let accepted = (0..1500).filter_map(|_| {
        let (mut source, at) = (CLASHING.to_owned(), random.usize(..CLASHING.len()));
        source.replace_range(at..at + random.usize(..2), random.choice(insertions).unwrap());
        SpriteShader::with_textures(&source, [("frame", &texture)]).ok()
    });
    assert!(accepted.inspect(validate_in_the_real_module).count() > 100);
}

#[test]
fn bad_textures_are_named() {
    let (fine, empty) = (page(), Atlas::new());
    let source = "fn fragment(in: SpriteFragment) -> vec4f { return in.color; }";
    for (name, atlas, words) in [
        ("a b", &fine, "ASCII"),
        ("", &fine, "ASCII"),
        ("x;//", &fine, "ASCII"),
        ("sprite", &fine, "taken"),
        ("first", &fine, "taken"),
        ("mask", &empty, "one page"),
    ] {
        let error = SpriteShader::with_textures(source, [("first", &fine), (name, atlas)]).unwrap_err().to_string();
        assert!(error.starts_with(&format!("the texture {name:?} ")) && error.contains(words), "{error}");
    }
    let nine = ["a", "b", "c", "d", "e", "f", "g", "h", "i"].map(|name| (name, &fine));
    assert!(SpriteShader::with_textures(source, nine).unwrap_err().to_string().contains("limit"));
}

#[test]
fn inputs_need_a_shader_and_finite_numbers() {
    let mut layer = Layer::new(&Atlas::new());
    layer.add(Sprite::new(FrameId::SOLID)).unwrap();
    assert!(matches!(layer.set_shader_value(0, [1.0; 4]), Err(SpriteError::NotEnabled(_))));
    layer.set_shader(&SpriteShader::new("fn fragment(in: SpriteFragment) -> vec4f { return in.color; }").unwrap());
    assert!(matches!(layer.set_shader_value(0, [1.0, f32::NAN, 0.0, 0.0]), Err(SpriteError::NotFinite(_))));
    assert!(matches!(layer.set_shader_params([f32::INFINITY; 4]), Err(SpriteError::NotFinite(_))));
    assert_eq!((layer.shader_value(0), layer.shader_params()), (Ok([0.0; 4]), Ok([0.0; 4])));
    // A shader that reads no per-sprite value takes no room for one.
    assert_eq!(layer.slots().gpu_columns().count(), 1);
    assert_eq!([layer.remove_shader(), layer.remove_shader()], [true, false]);
}
