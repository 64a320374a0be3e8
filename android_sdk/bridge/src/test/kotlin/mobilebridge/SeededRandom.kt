package mobilebridge

import kotlin.random.Random

private val ROUND_MULTIPLIER = checkNotNull(System.getProperty("fuzz")).toInt()

/**
 * Calls [runRound] with each of the first [roundCount] seeds, and reports a failing seed. `-Pfuzz=N` multiplies the
 * count by N.
 */
fun runSeeded(roundCount: Int, runRound: Random.() -> Unit) = repeat(roundCount * ROUND_MULTIPLIER) { seed ->
    try {
        Random(seed).runRound()
    } catch (error: Throwable) {
        throw AssertionError("Failed with seed $seed", error)
    }
}
