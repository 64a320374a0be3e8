package mobilebridge.core.transport

import java.security.MessageDigest

/**
 * Access control for the bridge. Each `check` function throws [HttpError] to reject a request.
 *
 * @param token the required bearer token, or null to require none
 * @param trustedUids the user IDs that may connect, or null to allow any
 */
internal class RequestValidator(private val token: String?, private val trustedUids: Set<Int>? = null) {
    val requiresToken: Boolean get() = token != null

    fun isTrustedPeer(peer: Peer): Boolean = trustedUids == null || peer.uid in trustedUids

    /** Rejects web pages: a browser sends `Origin` on cross-site requests, and a foreign `Host` after DNS rebinding. */
    fun checkOriginAndHost(request: HttpRequest) {
        if (request["origin"] != null) throw HttpError(FORBIDDEN, "A request with an Origin header is refused.")
        if (!LOOPBACK_HOST_PATTERN.matches(request["host"].orEmpty())) {
            throw HttpError(FORBIDDEN, "The Host header must be 127.0.0.1, localhost or [::1].")
        }
    }

    fun checkToken(request: HttpRequest) {
        val expected = token ?: return
        val actual = BEARER_PATTERN.matchEntire(request["authorization"].orEmpty())?.groupValues?.last().orEmpty()
        if (!MessageDigest.isEqual(actual.toByteArray(), expected.toByteArray())) {
            throw HttpError(
                "401 Unauthorized",
                "Send the token that the app printed to logcat, as `Authorization: Bearer TOKEN`.",
                listOf("WWW-Authenticate: Bearer"),
            )
        }
    }

    private companion object {
        const val FORBIDDEN = "403 Forbidden"
        val LOOPBACK_HOST_PATTERN = Regex("""(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?""", RegexOption.IGNORE_CASE)
        val BEARER_PATTERN = Regex("Bearer +(.+)", RegexOption.IGNORE_CASE)
    }
}
