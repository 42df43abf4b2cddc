/* A walked route, drawn over a picture. */
#pragma once

#include "render/canvas.h"
#include "tileproof/render.h"

/* The canvas must show whole cells. `columns` is the level's width. */
void tp_draw_route(tp_canvas *canvas, const tp_route_overlay *route, int32_t columns);
/* `spread` pixels are added all round, for an outline. */
void tp_draw_arrowhead(tp_canvas *canvas, tp_point middle, tp_side toward, int32_t length,
                       int32_t spread, tp_ink ink);
