/* The order in which a container's wires and pieces go in, and the best of several tries. */
#include "generate/templates/layout/sketch.h"

#include <string.h>

enum {
    MOST_TRIES = 40,
    ENOUGH_WORK = 3000000, /* Past this, a try that has placed everything is not bettered. */
    WORK_TO_A_REPORT = 1000000,
    PIECES_TO_A_REPORT = 64, /* Scattering is not counted as work. */
    MOST_WORK = 1000000000,  /* For one container: a few seconds. */
    MOST_WORK_FOR_MAP = 2000000000
};

typedef struct {
    tp_sketch *sketch;
    tp_arena arena;
    bool *on_cycle;     /* By wire: it remains when dead ends are trimmed away. */
    int32_t *placed_at; /* By piece: the step that placed it. */
    int32_t *degree;    /* By piece: its wires. */
    int32_t *scatter_order;
    const tp_wire *unlaid; /* The wires as they were given. */
    bool rays_first;
    int32_t stuck;
    int64_t work_before; /* On the map's other containers. */
} arranger;

static void find_cycles(arranger *plan) {
    const tp_wire *wires = plan->sketch->wires.items;
    int32_t count = (int32_t)plan->sketch->wires.count;
    int32_t *left = plan->placed_at; /* Free for use until the first try. */
    for (int32_t i = 0; i < count; i++) {
        plan->on_cycle[i] = !tp_wire_is_outgoing(&wires[i]);
        for (int32_t end = 0; end < 2 && wires[i].ends[end].piece != TP_NONE; end++) {
            plan->degree[wires[i].ends[end].piece]++;
            left[wires[i].ends[end].piece] += plan->on_cycle[i];
        }
    }
    for (bool trimmed = true; trimmed;) {
        trimmed = false;
        for (int32_t i = 0; i < count; i++) {
            const tp_wire_end *ends = wires[i].ends;
            if (plan->on_cycle[i] && (left[ends[0].piece] == 1 || left[ends[1].piece] == 1)) {
                plan->on_cycle[i] = false;
                left[ends[0].piece]--;
                left[ends[1].piece]--;
                trimmed = true;
            }
        }
    }
}

static bool has_ray_to_join(const tp_sketch *sketch, const tp_wire *wire) {
    for (size_t i = 0; wire->exit_group != TP_NONE && i < sketch->wires.count; i++) {
        const tp_wire *other = &sketch->wires.items[i];
        if (other->is_laid && other->exit_group == wire->exit_group) {
            return true;
        }
    }
    return false;
}

typedef enum {
    NEEDS_NEW_START,
    JOINS_RAY,
    LATE_RAY,
    GROWS_BRANCH,
    EARLY_RAY,
    GROWS_CYCLE,
    CLOSES_CYCLE
} urgency;

/* Cycles go in first, while few rules hem them in. */
static urgency urgency_of(const arranger *plan, int32_t index) {
    const tp_wire *wire = &plan->sketch->wires.items[index];
    int32_t placed = tp_piece_is_placed(plan->sketch, wire->ends[0].piece) +
                     tp_piece_is_placed(plan->sketch, wire->ends[1].piece);
    if (placed == 0) {
        return has_ray_to_join(plan->sketch, wire) ? JOINS_RAY : NEEDS_NEW_START;
    }
    if (tp_wire_is_outgoing(wire)) {
        return plan->rays_first ? EARLY_RAY : LATE_RAY;
    }
    return placed == 2 ? CLOSES_CYCLE : plan->on_cycle[index] ? GROWS_CYCLE : GROWS_BRANCH;
}

/* Among equally urgent wires it goes breadth first, with a little chance in the order. */
static int32_t next_wire(arranger *plan, urgency *how_urgent) {
    tp_sketch *sketch = plan->sketch;
    int32_t best = TP_NONE;
    int64_t best_rank = INT64_MIN;
    uint64_t salt = tp_random_next(&sketch->random);
    for (int32_t i = 0; i < (int32_t)sketch->wires.count; i++) {
        const tp_wire *wire = &sketch->wires.items[i];
        if (wire->is_laid) {
            continue;
        }
        urgency level = urgency_of(plan, i);
        int32_t anchor = wire->ends[!tp_piece_is_placed(sketch, wire->ends[0].piece) &&
                                    !tp_wire_is_outgoing(wire)]
                             .piece;
        int64_t rank = (int64_t)(level + (level > JOINS_RAY ? 8 * wire->priority : 0)) << 32;
        rank += level > JOINS_RAY ? -8 * plan->placed_at[anchor]
                                  : 64 * plan->on_cycle[i] + 4 * tp_min(plan->degree[anchor], 8);
        rank += tp_hash_cell(salt, i, 0) % 16 - (wire->is_hint ? 8 : 0);
        if (rank > best_rank) {
            best = i;
            best_rank = rank;
            *how_urgent = level;
        }
    }
    sketch->constraints.work += (int64_t)sketch->wires.count;
    return best;
}

static void start_group(tp_sketch *sketch, int32_t piece) {
    uint32_t wishes = 0;
    for (size_t i = 0; i < sketch->wires.count; i++) {
        const tp_wire *wire = &sketch->wires.items[i];
        if (tp_wire_is_outgoing(wire) && wire->ends[0].piece == piece) {
            wishes |= 1U << wire->ends[1].side;
        }
    }
    tp_extent bounds = tp_box_bounds(sketch);
    tp_scatter_piece(sketch, piece, wishes, &bounds);
}

static void report_progress(tp_sketch *sketch) {
    const tp_progress *progress = &sketch->progress;
    sketch->work_reported = sketch->constraints.work;
    if (progress->report && !sketch->is_cancelled) {
        sketch->is_cancelled = !progress->report(progress->user, sketch->done, sketch->total);
    }
}

bool tp_sketch_may_go_on(tp_sketch *sketch) {
    if (sketch->constraints.work - sketch->work_reported >= WORK_TO_A_REPORT) {
        report_progress(sketch);
    }
    return !sketch->is_cancelled;
}

static tp_status lay_wires(arranger *plan) {
    tp_sketch *sketch = plan->sketch;
    urgency level = NEEDS_NEW_START;
    for (int32_t step = 1, index = next_wire(plan, &level); index != TP_NONE;
         step++, index = next_wire(plan, &level)) {
        const tp_wire *wire = &sketch->wires.items[index];
        if (level == NEEDS_NEW_START) {
            plan->placed_at[wire->ends[0].piece] = step;
            start_group(sketch, wire->ends[0].piece);
            continue;
        }
        for (int32_t end = 0; end < 2; end++) {
            if (wire->ends[end].piece != TP_NONE &&
                !tp_piece_is_placed(sketch, wire->ends[end].piece)) {
                plan->placed_at[wire->ends[end].piece] = step;
            }
        }
        plan->stuck = index;
        if (sketch->constraints.work - plan->work_before > MOST_WORK ||
            sketch->constraints.work > MOST_WORK_FOR_MAP) {
            return TP_LIMIT;
        }
        if (!tp_sketch_may_go_on(sketch) || !tp_lay_wire(sketch, index)) {
            return TP_NO;
        }
    }
    return TP_OK;
}

/* Formal and large pieces go first, so that small ones can fill the gaps. */
static void scatter_the_rest(arranger *plan) {
    tp_sketch *sketch = plan->sketch;
    int32_t count = (int32_t)sketch->pieces.count;
    tp_extent bounds = tp_box_bounds(sketch);
    for (int32_t i = 0; i < count; i++) {
        plan->scatter_order[i] = i;
    }
    tp_random_shuffle(&sketch->random, plan->scatter_order, count);
    for (int32_t least_area = 1 << 12; least_area > 0; least_area >>= 3) {
        for (int32_t i = 0; i < count && !sketch->is_cancelled; i++) {
            int32_t piece = plan->scatter_order[i];
            const int32_t *size = sketch->pieces.items[piece].size;
            bool is_due = size[0] * size[1] >= least_area || sketch->pieces.items[piece].is_formal;
            if (is_due && !tp_piece_is_placed(sketch, piece)) {
                tp_scatter_piece(sketch, piece, 0, &bounds);
                if (sketch->boxes.count % PIECES_TO_A_REPORT == 0) {
                    report_progress(sketch);
                }
            }
        }
    }
}

static tp_status try_once(arranger *plan, uint64_t seed, int32_t number) {
    tp_sketch *sketch = plan->sketch;
    int32_t variables =
        (int32_t)(2 * sketch->pieces.count + (TP_MOST_SEGMENTS + 1) * sketch->wires.count);
    if (!tp_constraints_reset(&sketch->constraints, variables)) {
        return TP_NO_MEMORY;
    }
    for (size_t i = 0; i < sketch->wires.count; i++) {
        sketch->wires.items[i] = plan->unlaid[i];
    }
    sketch->boxes.count = 0;
    sketch->crossings = 0;
    sketch->central_box = TP_NONE;
    sketch->random = tp_random_start(seed, (uint64_t)number);
    sketch->patience = tp_min(10 + (int32_t)sketch->wires.count / 2, 40) + 4 * tp_min(number, 10);
    plan->rays_first = tp_random_below(&sketch->random, 3) > 0;
    if (sketch->style.central != TP_NONE) {
        plan->placed_at[sketch->style.central] = 0;
        start_group(sketch, sketch->style.central);
    }
    tp_status status = lay_wires(plan);
    if (status == TP_OK) {
        tp_tighten_wires(sketch);
        scatter_the_rest(plan);
    }
    status = sketch->is_cancelled ? TP_CANCELLED : status;
    return sketch->constraints.out_of_memory ? TP_NO_MEMORY : status;
}

/* A wire that had to cross, or found no shape, may go earlier in the next try. */
static void promote_troubled_wires(arranger *plan, tp_wire *unlaid, tp_status status) {
    tp_sketch *sketch = plan->sketch;
    for (size_t i = 0; i < sketch->wires.count; i++) {
        bool troubled = sketch->wires.items[i].tolerance != TP_KEEP_APART ||
                        (status != TP_OK && (int32_t)i == plan->stuck);
        unlaid[i].priority =
            troubled || (unlaid[i].priority > 0 && tp_random_below(&sketch->random, 2));
    }
}

static bool is_oversize(const tp_sketch *sketch) {
    tp_extent container = tp_container_for(sketch, tp_box_bounds(sketch));
    for (int32_t axis = 0; axis < 2; axis++) {
        int32_t largest = sketch->style.largest[axis];
        if (largest > 0 && container.high[axis] - container.low[axis] >= largest) {
            return true;
        }
    }
    return false;
}

/* All that is read off a finished sketch. */
typedef struct {
    tp_wire *wires;
    tp_box *boxes;
    tp_variable *variables;
    size_t box_count;
    int32_t central_box, crossings;
} snapshot;

static bool save(arranger *plan, snapshot *to) {
    const tp_sketch *sketch = plan->sketch;
    const tp_constraints *constraints = &sketch->constraints;
    *to = (snapshot){
        tp_arena_copy(&plan->arena, sketch->wires.items, sketch->wires.count, sizeof(tp_wire)),
        tp_arena_copy(&plan->arena, sketch->boxes.items, sketch->boxes.count, sizeof(tp_box)),
        tp_arena_copy(&plan->arena, constraints->variables.items, constraints->variables.count,
                      sizeof(tp_variable)),
        sketch->boxes.count,
        sketch->central_box,
        sketch->crossings};
    return to->wires && to->boxes && to->variables;
}

static void restore(tp_sketch *sketch, const snapshot *from) {
    for (size_t i = 0; i < sketch->wires.count; i++) {
        sketch->wires.items[i] = from->wires[i];
    }
    memcpy(sketch->boxes.items, from->boxes, from->box_count * sizeof(tp_box));
    memcpy(sketch->constraints.variables.items, from->variables,
           sketch->constraints.variables.count * sizeof(tp_variable));
    sketch->boxes.count = from->box_count;
    sketch->central_box = from->central_box;
    sketch->crossings = from->crossings;
}

/* With few wires there is little to choose, and one try is as good as another. */
static int32_t least_tries(const tp_sketch *sketch, int32_t effort) {
    int32_t choices = 0;
    for (size_t i = 0; i < sketch->wires.count; i++) {
        choices += sketch->wires.items[i].ends[0].piece != sketch->wires.items[0].ends[0].piece;
    }
    return (choices >= 4 ? 4 : choices >= 2 ? 2 : 1) + (sketch->pieces.count > 1 ? effort : 0);
}

static tp_status find_best(arranger *plan, tp_wire *unlaid, uint64_t seed, int32_t effort) {
    tp_sketch *sketch = plan->sketch;
    int32_t wanted = least_tries(sketch, effort);
    int64_t least = INT64_MAX;
    bool is_flawed = true;
    snapshot best = {0};
    tp_status status = TP_NO;
    for (int32_t number = 0; number < MOST_TRIES && (number < wanted || is_flawed); number++) {
        if (best.boxes &&
            sketch->constraints.work - plan->work_before > (int64_t)ENOUGH_WORK * (1 + effort)) {
            break;
        }
        status = try_once(plan, seed, number);
        if (status != TP_OK && status != TP_NO) {
            return status;
        }
        int64_t cost = status == TP_OK ? tp_sketch_cost(sketch) : INT64_MAX;
        if (cost < least) {
            least = cost;
            is_flawed = sketch->crossings > 0 || is_oversize(sketch);
            if (!is_flawed && number + 1 >= wanted) {
                return TP_OK;
            }
            if (!save(plan, &best)) {
                return TP_NO_MEMORY;
            }
        }
        promote_troubled_wires(plan, unlaid, status);
    }
    if (best.boxes) {
        restore(sketch, &best);
    }
    return best.boxes ? TP_OK : status;
}

tp_status tp_arrange(tp_sketch *sketch, uint64_t seed, int32_t effort, int32_t *stuck) {
    arranger plan = {.sketch = sketch, .work_before = sketch->constraints.work};
    size_t pieces = sketch->pieces.count;
    size_t wires = sketch->wires.count;
    tp_wire *unlaid = tp_arena_copy(&plan.arena, sketch->wires.items, wires, sizeof *unlaid);
    plan.unlaid = unlaid;
    plan.on_cycle = TP_NEW(&plan.arena, bool, wires);
    plan.placed_at = TP_NEW(&plan.arena, int32_t, pieces);
    plan.degree = TP_NEW(&plan.arena, int32_t, pieces);
    plan.scatter_order = TP_NEW(&plan.arena, int32_t, pieces);
    tp_status status = TP_NO_MEMORY;
    if (unlaid && plan.on_cycle && plan.placed_at && plan.degree && plan.scatter_order &&
        TP_RESERVE(sketch->boxes, pieces + TP_MOST_SEGMENTS * wires)) {
        find_cycles(&plan);
        status = find_best(&plan, unlaid, seed, effort);
    }
    *stuck = plan.stuck;
    tp_arena_free(&plan.arena);
    return status;
}
