/* The inside of one container while it is being laid out.
 *
 * Its children are pieces of fixed size, and its paths are wires of straight segments. Both are
 * boxes whose edges are terms of one constraint system. Wires are added one at a time, each in the
 * cheapest shape that fits, and boxes that collide are pushed apart. So a path is never squeezed
 * into what room is left: it makes its own, and wires stretch as their ends are pushed. */
#pragma once

#include "base/random.h"
#include "generate/templates/layout/constraints.h"
#include "level/geometry.h"

enum {
    TP_MOST_SEGMENTS = 7,
    TP_ENDLESS = 1 << 27, /* The last segment of an outgoing wire is a ray of this length. */
    TP_NONE = -1
};

/* Axis 0 is x and axis 1 is y. */
static inline int32_t tp_axis_of(tp_side side) {
    return !tp_is_horizontal(side);
}

static inline int32_t tp_sign_of(tp_side side) {
    return side == TP_EAST || side == TP_SOUTH ? 1 : -1;
}

/* Cells from low to high, both included. */
typedef struct {
    int32_t low[2], high[2];
} tp_extent;

/* The free cells between two extents; negative where they overlap. */
static inline int32_t tp_extent_gap_along(const tp_extent *a, const tp_extent *b, int32_t axis) {
    return tp_max(a->low[axis] - b->high[axis], b->low[axis] - a->high[axis]) - 1;
}

static inline int32_t tp_extent_gap(const tp_extent *a, const tp_extent *b) {
    return tp_max(tp_extent_gap_along(a, b, 0), tp_extent_gap_along(a, b, 1));
}

typedef struct {
    int32_t size[2];
    int32_t margin; /* Free cells to other pieces. */
    int32_t border; /* Free cells to the container's edge. */
    bool is_floor;
    bool is_formal; /* It stands at a corner of the central piece, while one is free. */
    int32_t node;
} tp_piece;

typedef struct {
    int32_t piece; /* TP_NONE for the container's edge. */
    tp_side side;
    int32_t low, high; /* Where along the side the wire may end, counted from the piece's corner. */
    bool may_split;    /* Wires to this side may use separate doors. */
    int32_t port;      /* Once laid: ends with the same number meet at one cell. */
} tp_wire_end;

/* What a wire may do to the wires that were laid before it. */
typedef enum { TP_KEEP_APART, TP_MAY_CROSS, TP_MAY_OVERLAP } tp_tolerance;

typedef struct {
    tp_wire_end ends[2];
    int32_t link;
    int32_t group;      /* Wires of one group that end at one side share a port. */
    int32_t exit_group; /* The same for the container's edge; TP_NONE shares with none. */
    int32_t width;
    int32_t least_length; /* In cells, if it runs straight. */
    int32_t winding;      /* If it could run straight, it swerves by up to this many cells. */
    bool is_hint;
    int32_t priority; /* Raised for a wire that found no clean way, so that it goes earlier. */

    bool is_laid, is_reversed;
    tp_tolerance tolerance;
    int32_t segment_count;
    tp_side headings[TP_MOST_SEGMENTS];
    tp_term lanes[TP_MOST_SEGMENTS]; /* Each segment's coordinate across its heading. */
} tp_wire;

typedef struct {
    tp_extent now, settled; /* Where it is, and where it was last known to be clear. */
    tp_term low[2], high[2];
    int32_t reach;       /* No box needs to stay further away than the larger of their reaches. */
    int32_t border;      /* As for a piece. */
    int32_t piece, wire; /* One of them is TP_NONE. */
    int32_t segment;
} tp_box;

/* How much room things get, and what shape is wanted. */
typedef struct {
    int32_t clearance;   /* Free cells between a wire and a piece that it passes. */
    int32_t wire_gap;    /* Between two wires. */
    int32_t wire_border; /* Between a wire and the container's edge. */
    int32_t looseness;   /* Up to this many cells are added to a wire at random. */
    bool ground_is_solid;
    int32_t central;    /* The piece that belongs in the middle, or TP_NONE. */
    int32_t largest[2]; /* The size to stay within; 0 for any. */
} tp_style;

typedef struct {
    tp_style style;
    TP_ARRAY(tp_piece) pieces;
    TP_ARRAY(tp_wire) wires;
    TP_ARRAY(tp_box) boxes; /* In the order added. */
    tp_constraints constraints;
    tp_random random;
    int32_t central_box; /* Or TP_NONE. */
    int32_t crossings; /* How often wires touch that should not, as counted when they were laid. */
    int32_t patience;  /* Collisions that one wire may sort out before its shape is given up. */
    tp_progress progress;
    uint64_t done, total; /* Nodes of the map, for the progress. */
    int64_t work_reported;
    bool is_cancelled; /* From then on nothing fits, so that every search soon ends. */
} tp_sketch;

/* The variables are each piece's low corner, and then each wire's lanes. */
static inline tp_term tp_piece_corner(int32_t piece, int32_t axis) {
    return (tp_term){2 * piece + axis, 0};
}

static inline bool tp_piece_is_placed(const tp_sketch *sketch, int32_t piece) {
    return piece != TP_NONE && tp_term_is_set(&sketch->constraints, tp_piece_corner(piece, 0));
}

static inline bool tp_wire_is_outgoing(const tp_wire *wire) {
    return wire->ends[1].piece == TP_NONE;
}

/* boxes.c */

/* The caller has reserved the room for these. */
void tp_add_piece_box(tp_sketch *sketch, int32_t piece);
void tp_add_box(tp_sketch *sketch, tp_box box);
/* The free cells that must lie between two boxes, or TP_NONE if they may overlap. */
int32_t tp_needed_gap(const tp_sketch *sketch, const tp_box *a, const tp_box *b);
/* Pushes boxes apart until none collide, beginning with those from `first_new` on. It gives up
 * after `patience` collisions, and then the caller must undo. */
bool tp_separate_boxes(tp_sketch *sketch, size_t first_new, int32_t patience, tp_random *random);
/* Records that the boxes are clear where they now are. */
void tp_settle_boxes(tp_sketch *sketch);
/* The wires that this one touches although it should not. */
int32_t tp_count_crossings(const tp_sketch *sketch, int32_t wire);

/* bounds.c */

/* Grows `bounds` round a box and its border. A ray counts as its first cell. */
void tp_extend_bounds(tp_extent *bounds, const tp_box *box);
/* Round all boxes; low is above high if there are none. */
tp_extent tp_box_bounds(const tp_sketch *sketch);
/* The container for these bounds: wider where the central piece needs it. */
tp_extent tp_container_for(const tp_sketch *sketch, tp_extent bounds);
/* Costs are in quarters of a cell of path. */
int64_t tp_container_cost(const tp_sketch *sketch, tp_extent container);
int64_t tp_sketch_cost(const tp_sketch *sketch);

/* wires.c */

/* Lays a wire, and places the piece at its far end if need be. False if no shape fits. */
bool tp_lay_wire(tp_sketch *sketch, int32_t wire);
/* The ends of a segment along its heading. */
tp_term tp_segment_start(const tp_sketch *sketch, const tp_wire *wire, int32_t segment);
tp_term tp_segment_end(const tp_sketch *sketch, const tp_wire *wire, int32_t segment);
/* Takes up the slack that pushing has left. */
void tp_tighten_wires(tp_sketch *sketch);

/* scatter.c */

/* Places a piece on free ground near the middle, towards the sides that have a bit in `wishes`.
 * `bounds` are those of all boxes, and are kept up to date. */
void tp_scatter_piece(tp_sketch *sketch, int32_t piece, uint32_t wishes, tp_extent *bounds);

/* arrange.c */

/* Reports progress if that is due, and gives false once cancelled. Long loops must ask, since one
 * wire among thousands of boxes can take seconds. */
bool tp_sketch_may_go_on(tp_sketch *sketch);
/* Places every piece and lays every wire: the best of several tries, more with more `effort`.
 * TP_NO if a wire found no shape, and TP_LIMIT if the work grew too long; *stuck is that wire. */
tp_status tp_arrange(tp_sketch *sketch, uint64_t seed, int32_t effort, int32_t *stuck);
