package mobilebridge.core.tree

import mobilebridge.core.json.JsonObject
import kotlin.math.hypot
import kotlin.math.roundToInt

/** A screen position in dp. */
internal data class Point(val x: Float, val y: Float) {
    fun interpolate(end: Point, fraction: Float) = Point(x + (end.x - x) * fraction, y + (end.y - y) * fraction)

    fun distanceTo(other: Point): Float = hypot(other.x - x, other.y - y)

    override fun toString() = "(${x.roundToInt()}, ${y.roundToInt()})"
}

internal enum class Direction(val dx: Int, val dy: Int) {
    UP(0, -1),
    DOWN(0, 1),
    LEFT(-1, 0),
    RIGHT(1, 0),
    ;

    val isVertical: Boolean get() = dx == 0

    /** 1 for [DOWN] and [RIGHT], -1 for [UP] and [LEFT]. */
    val sign: Int get() = dx + dy
}

/** A screen rectangle in dp. It is rounded only in [toJson], so sub-pixel movement is detected as a change. */
internal data class Rect(val left: Float, val top: Float, val right: Float, val bottom: Float) {
    val width: Float get() = right - left
    val height: Float get() = bottom - top
    val area: Float get() = if (isEmpty) 0f else width * height
    val center: Point get() = Point((left + right) / 2, (top + bottom) / 2)

    /** A size of 0.01 dp or less is a rounding error between adjacent views, and less than a pixel on any screen. */
    val isEmpty: Boolean get() = !(width > 0.01f && height > 0.01f)

    operator fun contains(point: Point) = point.x >= left && point.x < right && point.y >= top && point.y < bottom

    infix fun intersect(other: Rect): Rect =
        if (left >= other.left && top >= other.top && right <= other.right && bottom <= other.bottom) {
            this
        } else {
            Rect(maxOf(left, other.left), maxOf(top, other.top), minOf(right, other.right), minOf(bottom, other.bottom))
        }

    fun getLength(direction: Direction): Float = if (direction.isVertical) height else width

    fun toJson(): JsonObject = mapOf(
        "x" to Math.round(left),
        "y" to Math.round(top),
        "width" to Math.round(width),
        "height" to Math.round(height),
    )
}
