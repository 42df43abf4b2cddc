/* The line keeps to the right of its direction, so that a way there and a way back lie side by
 * side. It changes colour at each stop, whose badge has the colour of the leg that leads to it. */
#include "render/route.h"

#include "base/memory.h"
#include "level/level.h"
#include "render/font.h"

#include <stdio.h>

enum { LANE = 4, ARROW_EVERY = 4 };

static int32_t leg_ramp(size_t leg) {
    static const int32_t ramps[] = {TP_RAMP_GOLD, TP_RAMP_PINK,   TP_RAMP_WATER,
                                    TP_RAMP_LIME, TP_RAMP_PURPLE, TP_RAMP_RED};
    return ramps[leg % TP_COUNT_OF(ramps)];
}

static bool could_be_a_cell(tp_point cell) {
    return tp_rect_holds((tp_rect){0, 0, TP_MAX_LEVEL_SIDE, TP_MAX_LEVEL_SIDE}, cell);
}

static tp_point center_of(tp_point cell) {
    return (tp_point){cell.x * TP_CELL + TP_CELL / 2, cell.y * TP_CELL + TP_CELL / 2};
}

/* The side towards which the route leaves cell `index`, or -1 if it ends, stays or jumps. */
static int32_t heading(const tp_route_overlay *route, size_t index) {
    if (index >= route->cell_count - 1 || !could_be_a_cell(route->cells[index])) {
        return -1;
    }
    for (int32_t side = TP_NORTH; side <= TP_WEST; side++) {
        tp_point next = tp_moved(route->cells[index], (tp_side)side, 1);
        if (next.x == route->cells[index + 1].x && next.y == route->cells[index + 1].y) {
            return side;
        }
    }
    return -1;
}

static tp_side right_of(int32_t side) {
    return (tp_side)((side + 1) % 4);
}

/* Where the lane towards `side` meets the one towards `other`, in a cell. */
static tp_point lane_point(tp_point cell, int32_t side, int32_t other) {
    tp_point point = tp_moved(center_of(cell), right_of(side), LANE);
    bool turns = other >= 0 && (other ^ side) % 2 != 0;
    return turns ? tp_moved(point, right_of(other), LANE) : point;
}

typedef struct {
    tp_canvas *canvas;
    int32_t spread; /* Pixels added all round; the outline is the same line, spread by one. */
    tp_ink ink;
} pen;

static void draw_bar(pen with, tp_point a, tp_point b) {
    tp_rect bar =
        tp_rect_union((tp_rect){a.x - 1, a.y - 1, 2, 2}, (tp_rect){b.x - 1, b.y - 1, 2, 2});
    tp_draw_rect(with.canvas, tp_rect_grown(bar, with.spread), with.ink);
}

void tp_draw_arrowhead(tp_canvas *canvas, tp_point middle, tp_side toward, int32_t length,
                       int32_t spread, tp_ink ink) {
    for (int32_t back = 0; back < length; back++) {
        tp_point row = tp_moved(middle, toward, length / 2 - back);
        draw_bar((pen){canvas, spread, ink}, tp_moved(row, right_of(toward), back),
                 tp_moved(row, right_of(toward), -back));
    }
}

static void draw_step(pen with, const tp_route_overlay *route, size_t index) {
    int32_t side = heading(route, index);
    if (side < 0) {
        return;
    }
    int32_t next = heading(route, index + 1);
    tp_point from = lane_point(route->cells[index], side, index ? heading(route, index - 1) : -1);
    tp_point to = lane_point(route->cells[index + 1], side, next);
    pen line = {with.canvas, with.spread + 1, with.ink};
    draw_bar(line, from, to);
    if (next == (int32_t)tp_opposite((tp_side)side)) {
        draw_bar(line, to, lane_point(route->cells[index + 1], next, -1));
    }
    if (index % ARROW_EVERY == 1 || next < 0) {
        tp_point tip = next < 0 ? to : (tp_point){(from.x + to.x) / 2, (from.y + to.y) / 2};
        tp_draw_arrowhead(with.canvas, tip, (tp_side)side, 6, with.spread, with.ink);
    }
}

static void draw_line(tp_canvas *canvas, const tp_route_overlay *route, bool outline) {
    size_t leg = 0;
    for (size_t i = 0; i < route->cell_count; i++) {
        while (leg < route->stop_count && route->stops[leg].x == route->cells[i].x &&
               route->stops[leg].y == route->cells[i].y) {
            leg++;
        }
        draw_step((pen){canvas, outline, outline ? TP_BLACK : TP_INK(leg_ramp(leg), 6)}, route, i);
    }
}

static int32_t badge_width(size_t index) {
    int32_t width = 7;
    for (size_t number = index + 1; number > 0; number /= 10) {
        width += TP_FONT_ADVANCE;
    }
    return width;
}

/* The top row has no room above it, so its badges stand with those of the second. */
static bool shares_place(tp_point a, tp_point b) {
    return a.x == b.x && tp_max(a.y, 1) == tp_max(b.y, 1);
}

/* The badge stands above its cell, so that the thing picked up there stays in sight. Those of one
 * place stand side by side, and move left as far as they must to stay in the level. */
static tp_rect badge_of(const tp_route_overlay *route, size_t index, int32_t columns) {
    tp_point cell = route->stops[index];
    int32_t right = columns * TP_CELL;
    int32_t before = 0;
    int32_t all = 0;
    for (size_t i = 0; i < route->stop_count && all <= right; i++) {
        all += shares_place(route->stops[i], cell) ? badge_width(i) : 0;
        before = i < index ? all : before;
    }
    int32_t left = tp_max(0, tp_min(center_of(cell).x + 3, right - all));
    return (tp_rect){left + before, tp_max(0, cell.y * TP_CELL - 11), badge_width(index),
                     TP_FONT_HEIGHT + 6};
}

static void draw_stop(tp_canvas *canvas, const tp_route_overlay *route, size_t index,
                      int32_t columns) {
    tp_point cell = route->stops[index];
    int32_t first_row = canvas->view.y / TP_CELL;
    bool is_near = cell.y >= first_row && cell.y <= first_row + canvas->view.h / TP_CELL;
    if (!is_near || cell.x < 0 || cell.x >= columns) {
        return;
    }
    char number[24];
    (void)snprintf(number, sizeof number, "%zu", index + 1);
    tp_rect badge = badge_of(route, index, columns);
    tp_draw_rect(canvas, (tp_rect){badge.x + 1, badge.y, badge.w - 2, badge.h}, TP_BLACK);
    tp_draw_rect(canvas, (tp_rect){badge.x, badge.y + 1, badge.w, badge.h - 2}, TP_BLACK);
    tp_draw_box(canvas, tp_rect_grown(badge, -1), TP_WHITE, TP_INK(leg_ramp(index), 6));
    tp_draw_text(canvas, number, badge.x + 4, badge.y + 3, 1, TP_BLACK);
}

void tp_draw_route(tp_canvas *canvas, const tp_route_overlay *route, int32_t columns) {
    draw_line(canvas, route, true);
    draw_line(canvas, route, false);
    for (size_t i = 0; i < route->stop_count; i++) {
        draw_stop(canvas, route, i, columns);
    }
}
