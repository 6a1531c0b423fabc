//! Plays keys through the exported jump on level ground, and prints each height.

mod jump;

fn main() {
    let mut jump = jump::Jump::default();
    let mut height = 0.0_f32;
    for key in std::io::stdin().lines().map_while(Result::ok) {
        jump.floor_distance = Some(height);
        height += jump.step(key == "2", key != "0", height == 0.0, false) / 60.0;
        height = if height < 1e-4 { 0.0 } else { height };
        println!("{height}");
    }
}
