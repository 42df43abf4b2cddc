/* Laying one wire: trying its possible shapes, and keeping the cheapest that fits. */
#include "generate/templates/layout/sketch.h"

enum {
    BEND_ESTIMATE = 16, /* The least that a further bend is likely to add to the cost. */
    COMMON_BENDS = 4,   /* More are tried only while nothing fits. */
    NOISE = 12
};

typedef struct {
    int32_t bends;
    uint32_t right_turns; /* A bit for each bend. */
    bool own_doors;       /* Use new ports, even where a side has one already. */
    tp_tolerance tolerance;
    uint64_t seed;
} shape;

/* The first cell outside a piece's side. */
static tp_term edge_of(const tp_sketch *sketch, const tp_wire_end *end) {
    int32_t axis = tp_axis_of(end->side);
    int32_t offset = tp_sign_of(end->side) > 0 ? sketch->pieces.items[end->piece].size[axis] : -1;
    return tp_term_plus(tp_piece_corner(end->piece, axis), offset);
}

tp_term tp_segment_start(const tp_sketch *sketch, const tp_wire *wire, int32_t segment) {
    return segment == 0 ? edge_of(sketch, &wire->ends[0]) : wire->lanes[segment - 1];
}

static bool returns_to_its_port(const tp_wire *wire) {
    return wire->ends[0].piece == wire->ends[1].piece && wire->ends[0].side == wire->ends[1].side;
}

tp_term tp_segment_end(const tp_sketch *sketch, const tp_wire *wire, int32_t segment) {
    if (segment < wire->segment_count - 1) {
        return wire->lanes[segment + 1];
    }
    if (tp_wire_is_outgoing(wire)) {
        return tp_term_plus(tp_segment_start(sketch, wire, segment),
                            tp_sign_of(wire->ends[1].side) * TP_ENDLESS);
    }
    return edge_of(sketch, &wire->ends[1]);
}

/* One more than the segments, since a straight wire has a port at each end. */
static tp_term own_variable(const tp_sketch *sketch, int32_t wire, int32_t slot) {
    return (tp_term){2 * (int32_t)sketch->pieces.count + wire * (TP_MOST_SEGMENTS + 1) + slot, 0};
}

static tp_term lane_at_end(const tp_wire *wire, int32_t end) {
    return wire->lanes[end == 0 ? 0 : wire->segment_count - 1];
}

/* A laid wire's end that `end` may share, as 2 * wire + end; TP_NONE if there is none. */
static int32_t find_shared_end(const tp_sketch *sketch, const tp_wire *wire,
                               const tp_wire_end *end) {
    for (int32_t i = 0; i < 2 * (int32_t)sketch->wires.count; i++) {
        const tp_wire *other = &sketch->wires.items[i / 2];
        const tp_wire_end *theirs = &other->ends[i % 2];
        if (!other->is_laid || theirs->piece != end->piece || theirs->side != end->side) {
            continue;
        }
        bool has_no_room =
            theirs->low == end->low && theirs->high == end->high && end->high - end->low < 2;
        if (end->piece == TP_NONE
                ? wire->exit_group != TP_NONE && other->exit_group == wire->exit_group
                : other->group == wire->group || has_no_room) {
            return i;
        }
    }
    return TP_NONE;
}

typedef struct {
    tp_sketch *sketch;
    int32_t index;
    tp_wire *wire;
    int32_t shared[2]; /* From find_shared_end. */
    bool was_placed[2];
    int32_t slack;  /* Cells added at random, the same for every shape. */
    int32_t swerve; /* If above 0, the wire has at least two bends, this far apart. */
    tp_checkpoint before;
    size_t boxes_before;
    int32_t crossings_before;
    bool is_weighed;
} laying;

/* The coordinate at which an end meets its side. `is_new` if nothing ties it to the piece yet. */
static tp_term choose_port(laying *lay, int32_t which, bool own_door, bool *is_new) {
    tp_wire_end *end = &lay->wire->ends[which];
    int32_t shared = own_door && end->may_split ? TP_NONE : lay->shared[which];
    *is_new = false;
    if (shared != TP_NONE) {
        const tp_wire *other = &lay->sketch->wires.items[shared / 2];
        end->port = other->ends[shared % 2].port;
        return lane_at_end(other, shared % 2);
    }
    end->port = 2 * lay->index + which;
    if (end->piece != TP_NONE && end->low == end->high) {
        return tp_term_plus(tp_piece_corner(end->piece, 1 - tp_axis_of(end->side)), end->low);
    }
    *is_new = end->piece != TP_NONE;
    return own_variable(lay->sketch, lay->index, which * TP_MOST_SEGMENTS);
}

/* Starts whichever of the port and its piece is still unset, and keeps the port on its side. */
static bool attach_port(tp_constraints *constraints, const tp_wire_end *end, tp_term port,
                        tp_random *random) {
    tp_term corner = tp_piece_corner(end->piece, 1 - tp_axis_of(end->side));
    int32_t offset = end->may_split ? tp_random_between(random, end->low, end->high)
                                    : (end->low + end->high) / 2;
    if (tp_term_is_set(constraints, corner)) {
        tp_term_start_at(constraints, port, tp_term_value(constraints, corner) + offset);
    } else {
        tp_term_start_at(constraints, corner, tp_term_value(constraints, port) - offset);
    }
    return tp_require(constraints, corner, port, end->low) &&
           tp_require(constraints, port, corner, -end->high);
}

/* Between the coordinates of a segment's ends: one less than its cells. */
static int32_t least_step(const laying *lay, int32_t segment) {
    const tp_wire *wire = lay->wire;
    if (wire->segment_count == 1) {
        return returns_to_its_port(wire) ? 0 : wire->least_length + lay->slack - 1;
    }
    if (segment > 0 && segment < wire->segment_count - 1) {
        return wire->is_hint ? 1 : tp_max(wire->width + 1, lay->swerve);
    }
    int32_t stub =
        tp_max(tp_min(lay->sketch->style.clearance, 3) + wire->width / 2, wire->least_length / 3);
    return wire->is_hint || wire->tolerance == TP_MAY_OVERLAP ? wire->width / 2
                                                              : stub + lay->slack / 3;
}

static bool require_segment(const laying *lay, int32_t segment) {
    const tp_wire *wire = lay->wire;
    if (tp_wire_is_outgoing(wire) && segment == wire->segment_count - 1) {
        return true;
    }
    tp_term start = tp_segment_start(lay->sketch, wire, segment);
    tp_term end = tp_segment_end(lay->sketch, wire, segment);
    bool ascends = tp_sign_of(wire->headings[segment]) > 0;
    return tp_require(&lay->sketch->constraints, ascends ? start : end, ascends ? end : start,
                      least_step(lay, segment));
}

/* An outgoing wire whose piece is not placed grows backwards, from the ray that it joins. */
static void start_at_shared_ray(const laying *lay) {
    const tp_sketch *sketch = lay->sketch;
    tp_constraints *constraints = &lay->sketch->constraints;
    const tp_wire *wire = lay->wire;
    const tp_wire *ray = &sketch->wires.items[lay->shared[1] / 2];
    int32_t along =
        tp_term_value(constraints, tp_segment_start(sketch, ray, ray->segment_count - 1));
    tp_term_start_at(constraints, tp_segment_start(sketch, wire, wire->segment_count - 1),
                     along + tp_sign_of(wire->ends[1].side));
}

static bool require_equal(tp_constraints *constraints, tp_term a, tp_term b) {
    return tp_require(constraints, a, b, 0) && tp_require(constraints, b, a, 0);
}

static bool add_rules(laying *lay, const tp_term ports[2], const bool is_new[2],
                      tp_random *random) {
    tp_constraints *constraints = &lay->sketch->constraints;
    tp_wire *wire = lay->wire;
    bool ok = true;
    for (int32_t end = 0; end < 2; end++) {
        ok = ok && (!is_new[end] || !lay->was_placed[end] ||
                    attach_port(constraints, &wire->ends[end], ports[end], random));
    }
    ok = ok && (wire->segment_count > 1 || require_equal(constraints, ports[0], ports[1]));
    if (!lay->was_placed[0]) {
        start_at_shared_ray(lay);
    }
    for (int32_t i = 0; ok && i < wire->segment_count; i++) {
        ok = require_segment(lay, lay->was_placed[0] ? i : wire->segment_count - 1 - i);
    }
    for (int32_t end = 0; end < 2; end++) {
        ok = ok && (!is_new[end] || lay->was_placed[end] ||
                    attach_port(constraints, &wire->ends[end], ports[end], random));
    }
    return ok;
}

/* With sign 1 the wire's length starts to count in what a push costs, and with -1 it stops. */
static void weigh(const laying *lay, int32_t sign) {
    const tp_wire *wire = lay->wire;
    tp_variable *variables = lay->sketch->constraints.variables.items;
    for (int32_t i = 0; i < wire->segment_count; i++) {
        int32_t weight = sign * tp_sign_of(wire->headings[i]);
        variables[tp_segment_end(lay->sketch, wire, i).variable].weight += weight;
        variables[tp_segment_start(lay->sketch, wire, i).variable].weight -= weight;
    }
}

static void add_segment_box(const laying *lay, int32_t segment) {
    const tp_wire *wire = lay->wire;
    const tp_style *style = &lay->sketch->style;
    int32_t axis = tp_axis_of(wire->headings[segment]);
    bool ascends = tp_sign_of(wire->headings[segment]) > 0;
    int32_t before = (wire->width - 1) / 2;
    int32_t after = wire->width / 2;
    tp_term start = tp_segment_start(lay->sketch, wire, segment);
    tp_term end = tp_segment_end(lay->sketch, wire, segment);
    /* A wide wire also sticks out past its corners. */
    start.offset += segment == 0 ? 0 : ascends ? -before : after;
    end.offset += segment == wire->segment_count - 1 ? 0 : ascends ? after : -before;
    tp_box box = {.piece = TP_NONE, .wire = lay->index, .segment = segment};
    box.reach = wire->is_hint ? 0 : tp_max(style->clearance, style->wire_gap);
    box.border = wire->is_hint ? 0 : style->wire_border;
    box.low[axis] = ascends ? start : end;
    box.high[axis] = ascends ? end : start;
    box.low[1 - axis] = tp_term_plus(wire->lanes[segment], -before);
    box.high[1 - axis] = tp_term_plus(wire->lanes[segment], after);
    tp_add_box(lay->sketch, box);
}

static tp_side turned(tp_side heading, bool right) {
    return (tp_side)((heading + (right ? 1U : 3U)) % 4);
}

static void take_back(laying *lay) {
    if (lay->is_weighed) {
        weigh(lay, -1);
        lay->is_weighed = false;
    }
    tp_constraints_undo(&lay->sketch->constraints, lay->before);
    lay->sketch->boxes.count = lay->boxes_before;
    lay->sketch->crossings = lay->crossings_before;
}

static bool lay_shape(laying *lay, shape chosen) {
    tp_sketch *sketch = lay->sketch;
    tp_wire *wire = lay->wire;
    take_back(lay);
    wire->tolerance = chosen.tolerance;
    wire->segment_count = chosen.bends + 1;
    for (int32_t i = 0; i <= chosen.bends; i++) {
        wire->headings[i] = i == 0
                                ? wire->ends[0].side
                                : turned(wire->headings[i - 1], chosen.right_turns >> (i - 1) & 1);
        wire->lanes[i] = own_variable(sketch, lay->index, i);
    }
    bool is_new[2];
    tp_term ports[2];
    ports[0] = choose_port(lay, 0, chosen.own_doors, &is_new[0]);
    ports[1] = choose_port(lay, 1, chosen.own_doors, &is_new[1]);
    wire->lanes[chosen.bends] = ports[1];
    wire->lanes[0] = ports[0];
    weigh(lay, 1);
    lay->is_weighed = true;
    tp_random random = {chosen.seed};
    if (!add_rules(lay, ports, is_new, &random)) {
        return false;
    }
    for (int32_t i = 0; i < wire->segment_count; i++) {
        add_segment_box(lay, i);
    }
    for (int32_t end = 0; end < 2; end++) {
        if (wire->ends[end].piece != TP_NONE && !lay->was_placed[end]) {
            tp_add_piece_box(sketch, wire->ends[end].piece);
        }
    }
    if (!tp_separate_boxes(sketch, lay->boxes_before, sketch->patience, &random)) {
        return false;
    }
    sketch->crossings +=
        chosen.tolerance == TP_KEEP_APART ? 0 : tp_count_crossings(sketch, lay->index);
    return true;
}

static bool arrives(const tp_wire *wire, int32_t bends, uint32_t right_turns) {
    tp_side heading = wire->ends[0].side;
    for (int32_t i = 0; i < bends; i++) {
        heading = turned(heading, right_turns >> i & 1);
    }
    if (returns_to_its_port(wire)) {
        return bends == 0;
    }
    return heading ==
           (tp_wire_is_outgoing(wire) ? wire->ends[1].side : tp_opposite(wire->ends[1].side));
}

typedef struct {
    shape best;
    int64_t cost; /* INT64_MAX while nothing fits. */
    bool is_in_place;
} search;

static void try_shapes(laying *lay, int32_t bends, tp_tolerance tolerance, search *found) {
    const tp_wire_end *ends = lay->wire->ends;
    bool has_choice_of_doors = (ends[0].may_split && lay->shared[0] != TP_NONE) ||
                               (ends[1].may_split && lay->shared[1] != TP_NONE);
    for (uint32_t i = 0; i < 2U << bends && tp_sketch_may_go_on(lay->sketch);
         i += has_choice_of_doors ? 1 : 2) {
        if (!arrives(lay->wire, bends, i / 2)) {
            continue;
        }
        shape next = {bends, i / 2, i % 2, tolerance, tp_random_next(&lay->sketch->random)};
        found->is_in_place = false;
        if (!lay_shape(lay, next)) {
            continue;
        }
        int64_t cost = tp_sketch_cost(lay->sketch) + tp_random_below(&lay->sketch->random, NOISE);
        if (cost < found->cost) {
            *found = (search){next, cost, true};
        }
    }
}

static search find_shape(laying *lay) {
    int64_t cost_before = tp_sketch_cost(lay->sketch);
    search found = {.cost = INT64_MAX};
    for (tp_tolerance tolerance = TP_KEEP_APART;
         tolerance <= TP_MAY_OVERLAP && found.cost == INT64_MAX; tolerance++) {
        int64_t unavoidable = 4 * (lay->wire->least_length + lay->slack + lay->swerve);
        for (int32_t end = 0; end < 2; end++) {
            int32_t piece = lay->wire->ends[end].piece;
            const int32_t *size = piece == TP_NONE || lay->was_placed[end]
                                      ? NULL
                                      : lay->sketch->pieces.items[piece].size;
            unavoidable += size ? 2 * (size[0] + size[1]) : 0;
        }
        for (int32_t bends = lay->swerve > 0; bends < TP_MOST_SEGMENTS; bends++) {
            if (found.cost != INT64_MAX &&
                (bends > COMMON_BENDS ||
                 found.cost <= cost_before + unavoidable + BEND_ESTIMATE * (bends + 1))) {
                break;
            }
            try_shapes(lay, bends, tolerance, &found);
        }
    }
    return found;
}

bool tp_lay_wire(tp_sketch *sketch, int32_t index) {
    tp_wire *wire = &sketch->wires.items[index];
    if (!tp_piece_is_placed(sketch, wire->ends[0].piece) && !tp_wire_is_outgoing(wire)) {
        tp_wire_end first = wire->ends[0];
        wire->ends[0] = wire->ends[1];
        wire->ends[1] = first;
        wire->is_reversed = !wire->is_reversed;
    }
    laying lay = {sketch,
                  index,
                  wire,
                  .before = tp_constraints_checkpoint(&sketch->constraints),
                  .boxes_before = sketch->boxes.count,
                  .crossings_before = sketch->crossings};
    for (int32_t end = 0; end < 2; end++) {
        lay.shared[end] = find_shared_end(sketch, wire, &wire->ends[end]);
        lay.was_placed[end] = tp_piece_is_placed(sketch, wire->ends[end].piece);
    }
    lay.slack = tp_random_below(&sketch->random, wire->is_hint ? 1 : sketch->style.looseness + 1);
    bool is_free_to_wind = !lay.was_placed[1] && !tp_wire_is_outgoing(wire) &&
                           wire->ends[0].side == tp_opposite(wire->ends[1].side);
    if (is_free_to_wind && wire->winding > 0 && tp_random_below(&sketch->random, 3) > 0) {
        lay.swerve = tp_random_between(&sketch->random, wire->winding / 2, wire->winding);
    }
    search found = find_shape(&lay);
    if (found.cost == INT64_MAX || (!found.is_in_place && !lay_shape(&lay, found.best))) {
        return false;
    }
    wire->is_laid = true;
    tp_settle_boxes(sketch);
    return true;
}

/* Moves one end of a segment towards the other, as far as that shortens the wires in all. */
static void pull(tp_sketch *sketch, tp_term term, int32_t by) {
    tp_constraints *constraints = &sketch->constraints;
    tp_checkpoint before = tp_constraints_checkpoint(constraints);
    for (; by != 0; by /= 2) {
        tp_term_move(constraints, term, by);
        if (constraints->length < before.length && tp_separate_boxes(sketch, 0, 0, NULL)) {
            tp_settle_boxes(sketch);
            return;
        }
        tp_constraints_undo(constraints, before);
    }
}

void tp_tighten_wires(tp_sketch *sketch) {
    for (size_t i = sketch->boxes.count; i > 0 && tp_sketch_may_go_on(sketch); i--) {
        const tp_box *box = &sketch->boxes.items[i - 1];
        const tp_wire *wire = box->wire == TP_NONE ? NULL : &sketch->wires.items[box->wire];
        for (int32_t end = 0; wire && end < 2; end++) {
            int32_t axis = tp_axis_of(wire->headings[box->segment]);
            int32_t slack = box->settled.high[axis] - box->settled.low[axis] - 2;
            if (slack > 0 && slack < TP_ENDLESS / 2) {
                pull(sketch, end ? box->high[axis] : box->low[axis], end ? -slack : slack);
            }
        }
    }
    tp_settle_boxes(sketch);
}
