macro_rules! tests {
    ($feature:literal, $glam:ident) => {
        #[cfg(feature = $feature)]
        mod $glam {
            use ::$glam::{DQuat, DVec3, Quat, Vec2, Vec3};
            use acron_fixed_loop::{Interpolated, interpolated};

            #[test]
            fn vectors_blend_and_shift() {
                assert_eq!(
                    interpolated(Vec2::ZERO, Vec2::new(4.0, 8.0), 0.25),
                    Vec2::new(1.0, 2.0)
                );
                assert_eq!(
                    interpolated(DVec3::ZERO, DVec3::ONE, 0.5),
                    DVec3::splat(0.5)
                );
                let mut position = Interpolated::new(Vec3::ZERO);
                position.push(Vec3::X);
                position.shift(Vec3::X * 100.0);
                assert_eq!(position.at(0.5), Vec3::X * 100.5);
            }

            #[test]
            fn a_rotation_turns_the_short_way() {
                let [from, to] =
                    [179.0_f32, -179.0].map(|degrees| Quat::from_rotation_y(degrees.to_radians()));
                assert!((interpolated(from, to, 0.5) * Vec3::X).abs_diff_eq(-Vec3::X, 1e-4));
                let quarter = interpolated(DQuat::IDENTITY, DQuat::from_rotation_z(2.0), 0.25);
                assert!(quarter.abs_diff_eq(DQuat::from_rotation_z(0.5), 1e-6));
            }

            #[test]
            fn from_a_quaternion_to_its_negative_is_no_turn() {
                let q = Quat::from_rotation_x(0.7) * Quat::from_rotation_y(1.9);
                assert!((interpolated(q, -q, 0.5) * Vec3::ONE).abs_diff_eq(q * Vec3::ONE, 1e-5));
            }

            #[test]
            fn a_value_at_rest_is_drawn_bit_for_bit() {
                let rest = (Vec3::new(1000.1, 0.3, -7.7), Quat::from_rotation_x(0.7));
                assert!(
                    (0..100)
                        .all(|percent| interpolated(rest, rest, percent as f32 / 100.0) == rest)
                );
            }
        }
    };
}

tests!("glam_033", glam_033);
tests!("glam_034", glam_034);
