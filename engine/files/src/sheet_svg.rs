//! Draws a metrics sheet as SVG, for paper: the arcs to scale on a grid of metres, and the table under them.

use apsis_lab::{MetricsSheet, MoveRow, SHEET_COLUMNS, SheetArc};
use apsis_scene::round_step;
use glam::{Vec2, vec2};
use svg::node::element::{Circle, Group, Line, Polyline, Rectangle, Text};
use svg::{Document, Node};

// In SVG user units.
const PAGE_WIDTH: f32 = 1120.0;
const MARGIN: f32 = 48.0;
const GRID_TOP: f32 = 104.0;
const MAX_GRID_HEIGHT: f32 = 520.0;
const MIN_CELL: f32 = 28.0;
const ROW_HEIGHT: f32 = 24.0;
const FIRST_COLUMN_END: f32 = 250.0;
const COLUMN_WIDTH: f32 = 72.0;

const INK: &str = "#1c2230";
const WEAK: &str = "#697386";
const RULE: &str = "#dfe3ea";

const NOTE: &str = "Gap and ledge are limits, from the best take-off, so leave a margin. A shaft is the widest that wall jumps climb.";

/// Where metres lie on the page.
struct Grid {
    origin: Vec2,
    /// Units to a metre.
    scale: f32,
    /// Metres to a cell.
    step: f32,
    cells: [u32; 2],
}

impl Grid {
    fn fitting(extent: Vec2, body_radius: f32) -> Self {
        let room = vec2(PAGE_WIDTH - 2.0 * MARGIN - 32.0, MAX_GRID_HEIGHT);
        let step = round_step(MIN_CELL / (room / extent).min_element());
        let cells = (extent / step).floor() + 1.0;
        let scale = (room / (cells * step + vec2(body_radius, 0.0))).min_element();
        Self {
            origin: vec2(
                MARGIN + 32.0 + body_radius * scale,
                GRID_TOP + cells.y * step * scale,
            ),
            scale,
            step,
            cells: cells.as_uvec2().into(),
        }
    }

    fn place(&self, metres: Vec2) -> Vec2 {
        ((self.origin + metres * vec2(self.scale, -self.scale)) * 10.0).round() / 10.0
    }

    fn draw(&self) -> Group {
        let far = vec2(self.cells[0] as f32, self.cells[1] as f32) * self.step;
        let label = |metres: f32| format!("{} m", (metres * 1000.0).round() / 1000.0);
        let mut group = Group::new();
        for cell in 0..=self.cells[0] {
            let x = cell as f32 * self.step;
            let foot = self.place(vec2(x, 0.0));
            group.append(line(foot, self.place(vec2(x, far.y)), RULE));
            if self.cells[0] <= 20 || cell % 2 == 0 {
                group.append(
                    text(&label(x), foot + vec2(0.0, 18.0), 11.0, WEAK)
                        .set("text-anchor", "middle"),
                );
            }
        }
        for cell in 0..=self.cells[1] {
            let y = cell as f32 * self.step;
            let left = self.place(vec2(0.0, y));
            group.append(line(
                left,
                self.place(vec2(far.x, y)),
                if cell == 0 { INK } else { RULE },
            ));
            group.append(
                text(&label(y), vec2(MARGIN + 26.0, left.y + 4.0), 11.0, WEAK)
                    .set("text-anchor", "end"),
            );
        }
        group
    }

    fn arc(&self, arc: &SheetArc) -> Polyline {
        let points: Vec<f32> = arc
            .points
            .iter()
            .flat_map(|point| self.place(*point).to_array())
            .collect();
        Polyline::new()
            .set("points", points)
            .set("fill", "none")
            .set("stroke", hex(arc))
            .set("stroke-width", 2.2)
            .set("stroke-linejoin", "round")
    }
}

pub(crate) fn sheet_svg(sheet: &MetricsSheet, name: &str) -> String {
    let radius = sheet.body.radius;
    let grid = Grid::fitting(sheet.extent(), radius);
    let table_top = grid.origin.y + 64.0;
    let height = (table_top + (sheet.rows.len() + 2) as f32 * ROW_HEIGHT + MARGIN / 2.0).ceil();
    // XML has no way to write a control character.
    let name: String = name.chars().filter(|letter| !letter.is_control()).collect();
    let subtitle = format!(
        "The path of the feet, to scale. The body is {} m tall and {} m wide.",
        sheet.body.full_height(),
        2.0 * radius
    );
    let head = grid.place(vec2(-radius, sheet.body.full_height()));
    let body = Rectangle::new()
        .set("x", head.x)
        .set("y", head.y)
        .set("width", 2.0 * radius * grid.scale)
        .set("height", grid.origin.y - head.y)
        .set("rx", radius * grid.scale)
        .set("fill", RULE);
    let mut page = Document::new()
        .set("class", "apsis-metrics")
        .set("viewBox", (0.0, 0.0, PAGE_WIDTH, height))
        .set("font-family", "Inter, Helvetica, Arial, sans-serif")
        .add(
            Rectangle::new()
                .set("width", PAGE_WIDTH)
                .set("height", height)
                .set("fill", "white"),
        )
        .add(
            text(&format!("Metrics: {name}"), vec2(MARGIN, 56.0), 26.0, INK)
                .set("font-weight", "bold"),
        )
        .add(text(&subtitle, vec2(MARGIN, 80.0), 13.0, WEAK))
        .add(grid.draw())
        .add(body);
    for arc in sheet.rows.iter().flat_map(|row| &row.arc) {
        page.append(grid.arc(arc));
    }
    page.append(table_header(table_top));
    let mut y = table_top;
    for row in &sheet.rows {
        y += ROW_HEIGHT;
        page.append(table_row(row, y));
    }
    page.append(text(NOTE, vec2(MARGIN, y + 1.5 * ROW_HEIGHT), 12.0, WEAK));
    page.to_string()
}

fn table_header(y: f32) -> Group {
    let mut group = Group::new().add(text("Move", vec2(MARGIN + 18.0, y), 12.0, WEAK));
    for (index, column) in SHEET_COLUMNS.iter().enumerate() {
        group.append(cell(
            &format!("{}, {}", column.label, column.unit),
            index,
            y,
            12.0,
            WEAK,
        ));
    }
    group
}

fn table_row(row: &MoveRow, y: f32) -> Group {
    let above = y - ROW_HEIGHT + 7.0;
    let mut group = Group::new()
        .add(line(
            vec2(MARGIN, above),
            vec2(PAGE_WIDTH - MARGIN, above),
            RULE,
        ))
        .add(text(
            &row.routine.label(),
            vec2(MARGIN + 18.0, y),
            13.0,
            INK,
        ));
    if let Some(arc) = &row.arc {
        group.append(
            Circle::new()
                .set("cx", MARGIN + 5.0)
                .set("cy", y - 4.5)
                .set("r", 5)
                .set("fill", hex(arc)),
        );
    }
    for (index, column) in SHEET_COLUMNS.iter().enumerate() {
        group.append(cell(&column.text(row), index, y, 13.0, INK));
    }
    let how_x = FIRST_COLUMN_END + (SHEET_COLUMNS.len() - 1) as f32 * COLUMN_WIDTH + 32.0;
    group.add(text(row.routine.how, vec2(how_x, y), 12.0, WEAK))
}

fn cell(content: &str, column: usize, y: f32, size: f32, color: &str) -> Text {
    let right = FIRST_COLUMN_END + column as f32 * COLUMN_WIDTH;
    text(content, vec2(right, y), size, color).set("text-anchor", "end")
}

fn text(content: &str, at: Vec2, size: f32, color: &str) -> Text {
    Text::new(content)
        .set("x", at.x)
        .set("y", at.y)
        .set("font-size", size)
        .set("fill", color)
}

fn line(from: Vec2, to: Vec2, color: &str) -> Line {
    Line::new()
        .set("x1", from.x)
        .set("y1", from.y)
        .set("x2", to.x)
        .set("y2", to.y)
        .set("stroke", color)
}

fn hex(arc: &SheetArc) -> String {
    let [red, green, blue] = arc.color;
    format!("#{red:02x}{green:02x}{blue:02x}")
}
