/* Which boxes collide, and pushing them apart. */
#include "generate/templates/layout/sketch.h"

static void locate(const tp_constraints *constraints, tp_box *box) {
    for (int32_t axis = 0; axis < 2; axis++) {
        box->now.low[axis] = tp_term_value(constraints, box->low[axis]);
        box->now.high[axis] = tp_term_value(constraints, box->high[axis]);
    }
}

void tp_add_box(tp_sketch *sketch, tp_box box) {
    locate(&sketch->constraints, &box);
    box.settled = (tp_extent){.low = {TP_UNSET}};
    sketch->boxes.items[sketch->boxes.count++] = box;
}

void tp_add_piece_box(tp_sketch *sketch, int32_t piece) {
    const tp_piece *shape = &sketch->pieces.items[piece];
    tp_box box = {.reach = shape->margin, .border = shape->border, .piece = piece, .wire = TP_NONE};
    for (int32_t axis = 0; axis < 2; axis++) {
        box.low[axis] = tp_piece_corner(piece, axis);
        box.high[axis] = tp_term_plus(box.low[axis], shape->size[axis] - 1);
    }
    if (piece == sketch->style.central) {
        sketch->central_box = (int32_t)sketch->boxes.count;
    }
    tp_add_box(sketch, box);
}

static bool segment_is_at_end(const tp_wire *wire, int32_t segment, int32_t end) {
    return segment == (end == 0 ? 0 : wire->segment_count - 1);
}

static int32_t gap_to_piece(const tp_sketch *sketch, const tp_box *segment, int32_t piece) {
    const tp_wire *wire = &sketch->wires.items[segment->wire];
    bool is_own = false;
    for (int32_t end = 0; end < 2; end++) {
        if (wire->ends[end].piece == piece && segment_is_at_end(wire, segment->segment, end)) {
            return TP_NONE;
        }
        is_own |= wire->ends[end].piece == piece;
    }
    if (wire->is_hint || wire->tolerance == TP_MAY_OVERLAP) {
        return 0;
    }
    return is_own ? tp_min(sketch->style.clearance, 3) : sketch->style.clearance;
}

typedef enum { STRANGERS, SAME_PIECE, LEAVING_ONE_PIECE, SAME_PORT } kinship;

static kinship kinship_of(const tp_sketch *sketch, const tp_box *a, const tp_box *b) {
    const tp_wire *one = &sketch->wires.items[a->wire];
    const tp_wire *other = &sketch->wires.items[b->wire];
    kinship closest = STRANGERS;
    for (int32_t i = 0; i < 4; i++) {
        const tp_wire_end *mine = &one->ends[i / 2];
        const tp_wire_end *theirs = &other->ends[i % 2];
        if (mine->port == theirs->port) {
            return SAME_PORT;
        }
        if (mine->piece == theirs->piece && mine->piece != TP_NONE &&
            closest != LEAVING_ONE_PIECE) {
            bool both_leave = mine->side != theirs->side &&
                              segment_is_at_end(one, a->segment, i / 2) &&
                              segment_is_at_end(other, b->segment, i % 2);
            closest = both_leave ? LEAVING_ONE_PIECE : SAME_PIECE;
        }
    }
    return closest;
}

static int32_t axis_of_segment(const tp_sketch *sketch, const tp_box *box) {
    return tp_axis_of(sketch->wires.items[box->wire].headings[box->segment]);
}

static bool run_side_by_side(const tp_sketch *sketch, const tp_box *a, const tp_box *b) {
    int32_t axis = axis_of_segment(sketch, a);
    return axis == axis_of_segment(sketch, b) && tp_extent_gap_along(&a->now, &b->now, axis) < -1;
}

static int32_t gap_between_wires(const tp_sketch *sketch, const tp_box *a, const tp_box *b,
                                 tp_tolerance tolerance) {
    if (sketch->wires.items[a->wire].is_hint || sketch->wires.items[b->wire].is_hint ||
        tolerance == TP_MAY_OVERLAP) {
        return TP_NONE;
    }
    if (a->wire == b->wire) {
        const tp_wire *wire = &sketch->wires.items[a->wire];
        int32_t apart = abs(a->segment - b->segment);
        bool both_leave =
            wire->ends[0].piece == wire->ends[1].piece && apart == wire->segment_count - 1;
        return apart == 1 || both_leave ? TP_NONE : 1;
    }
    kinship kin = kinship_of(sketch, a, b);
    if (kin == LEAVING_ONE_PIECE) {
        return TP_NONE; /* At worst they meet corner to corner. */
    }
    if (kin == SAME_PORT) {
        /* They may share a stretch and branch, but must not merge into a lane of double width. */
        return run_side_by_side(sketch, a, b) && tp_extent_gap(&a->now, &b->now) == 0 ? 1 : TP_NONE;
    }
    if (tolerance == TP_MAY_CROSS) {
        return run_side_by_side(sketch, a, b) ? 1 : TP_NONE;
    }
    return kin == SAME_PIECE ? 1 : sketch->style.wire_gap;
}

int32_t tp_needed_gap(const tp_sketch *sketch, const tp_box *a, const tp_box *b) {
    if (a->wire == TP_NONE) {
        return b->wire == TP_NONE ? tp_max(a->reach, b->reach) : gap_to_piece(sketch, b, a->piece);
    }
    if (b->wire == TP_NONE) {
        return gap_to_piece(sketch, a, b->piece);
    }
    const tp_box *later = a > b ? a : b;
    return gap_between_wires(sketch, a, b, sketch->wires.items[later->wire].tolerance);
}

static bool has_moved(const tp_box *box) {
    return box->now.low[0] != box->settled.low[0] || box->now.low[1] != box->settled.low[1] ||
           box->now.high[0] != box->settled.high[0] || box->now.high[1] != box->settled.high[1];
}

typedef struct {
    const tp_box *a, *b;
    int32_t gap;
} collision;

static bool find_collision_of(tp_sketch *sketch, const tp_box *box, collision *out) {
    const tp_box *end = sketch->boxes.items + sketch->boxes.count;
    sketch->constraints.work += (int64_t)sketch->boxes.count;
    for (const tp_box *other = sketch->boxes.items; other < end; other++) {
        int32_t gap = tp_extent_gap(&box->now, &other->now);
        if (gap >= tp_max(box->reach, other->reach) || other == box) {
            continue;
        }
        int32_t needed = tp_needed_gap(sketch, box, other);
        if (needed != TP_NONE && gap < needed) {
            *out = (collision){box, other, needed};
            return true;
        }
    }
    return false;
}

static bool find_collision(tp_sketch *sketch, size_t first_new, collision *out) {
    size_t count = sketch->boxes.count;
    for (size_t i = 0; i < count; i++) {
        locate(&sketch->constraints, &sketch->boxes.items[i]);
    }
    for (size_t i = first_new; i < first_new + count; i++) {
        const tp_box *box = &sketch->boxes.items[i < count ? i : i - count];
        if (has_moved(box) && find_collision_of(sketch, box, out)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    tp_term low, high;
    int32_t cost;
} remedy;

/* The ways of putting one box wholly beside the other that the rules allow, cheapest first. */
static int32_t list_remedies(tp_sketch *sketch, collision found, tp_random *random,
                             remedy remedies[4]) {
    int32_t count = 0;
    for (int32_t i = 0; i < 4; i++) {
        const tp_box *first = i % 2 ? found.a : found.b;
        const tp_box *second = i % 2 ? found.b : found.a;
        remedy next = {first->high[i / 2], second->low[i / 2], TP_IMPOSSIBLE};
        int32_t lack = first->now.high[i / 2] + 1 + found.gap - second->now.low[i / 2];
        if (lack < TP_ENDLESS / 2) {
            next.cost =
                tp_requirement_cost(&sketch->constraints, next.low, next.high, found.gap + 1);
        }
        if (next.cost == TP_IMPOSSIBLE) {
            continue;
        }
        next.cost += 2 * lack + tp_random_below(random, 6);
        int32_t at = count++;
        for (; at > 0 && remedies[at - 1].cost > next.cost; at--) {
            remedies[at] = remedies[at - 1];
        }
        remedies[at] = next;
    }
    return count;
}

static bool separate(tp_sketch *sketch, size_t first_new, int32_t *patience, tp_random *random) {
    collision found;
    if (!find_collision(sketch, first_new, &found)) {
        return true;
    }
    remedy remedies[4];
    int32_t count = *patience > 0 ? list_remedies(sketch, found, random, remedies) : 0;
    tp_checkpoint before = tp_constraints_checkpoint(&sketch->constraints);
    for (int32_t i = 0; i < count && tp_sketch_may_go_on(sketch) && (*patience)-- > 0; i++) {
        if (tp_require(&sketch->constraints, remedies[i].low, remedies[i].high, found.gap + 1) &&
            separate(sketch, first_new, patience, random)) {
            return true;
        }
        tp_constraints_undo(&sketch->constraints, before);
    }
    return false;
}

bool tp_separate_boxes(tp_sketch *sketch, size_t first_new, int32_t patience, tp_random *random) {
    return separate(sketch, first_new, &patience, random);
}

void tp_settle_boxes(tp_sketch *sketch) {
    for (size_t i = 0; i < sketch->boxes.count; i++) {
        tp_box *box = &sketch->boxes.items[i];
        locate(&sketch->constraints, box);
        box->settled = box->now;
    }
}

int32_t tp_count_crossings(const tp_sketch *sketch, int32_t wire) {
    const tp_box *end = sketch->boxes.items + sketch->boxes.count;
    int32_t count = 0;
    for (const tp_box *box = sketch->boxes.items; box < end; box++) {
        for (const tp_box *other = sketch->boxes.items; box->wire == wire && other < box; other++) {
            count += other->wire != TP_NONE && other->wire != wire &&
                     tp_extent_gap(&box->now, &other->now) < 1 &&
                     gap_between_wires(sketch, box, other, TP_KEEP_APART) != TP_NONE;
        }
    }
    return count;
}
