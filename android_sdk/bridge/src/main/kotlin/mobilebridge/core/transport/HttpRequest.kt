package mobilebridge.core.transport

import mobilebridge.core.common.Limits
import java.io.EOFException
import java.io.InputStream

/** Rejects a request: the server responds with [status] and closes the connection. */
internal class HttpError(val status: String, override val message: String, val headers: List<String> = emptyList()) :
    Exception()

/** The request line and headers of an HTTP/1.1 request (RFC 9112). Requests to a bridge have no body. */
internal class HttpRequest private constructor(
    val method: String,
    val path: String,
    private val headers: Map<String, List<String>>,
) {
    /**
     * Returns the header with the lower-case [name]. Repeated headers are joined, so a second `Host` is validated too.
     */
    operator fun get(name: String): String? = headers[name]?.joinToString(", ")

    fun hasHeaderToken(name: String, token: String): Boolean =
        get(name).orEmpty().split(',').any { it.trim().equals(token, ignoreCase = true) }

    companion object {
        private const val END_OF_HEAD = "\r\n\r\n"
        private val REQUEST_LINE_PATTERN = Regex("""([A-Z]+) (/[^ ?]*)(?:\?\S*)? HTTP/1\.[01]""")
        private val HEADER_PATTERN = Regex("""([\w!#$%&'*+.^`|~-]+):([^\r\n]*)""")

        /** Reads up to the blank line only, so any WebSocket frames that follow remain in [input]. */
        fun read(input: InputStream): HttpRequest {
            val lines = readHead(input).split("\r\n")
            val (method, path) = REQUEST_LINE_PATTERN.matchLine(lines.first(), "request line")
            val fields = lines.drop(1).map { HEADER_PATTERN.matchLine(it, "header") }
            val headers = fields.groupBy({ (name) -> name.lowercase() }, { (_, value) -> value.trim() })
            return HttpRequest(method, path, headers)
        }

        private fun readHead(input: InputStream): String {
            val head = StringBuilder()
            while (!head.endsWith(END_OF_HEAD)) {
                if (head.length == Limits.MAX_HEADER_BYTES) {
                    throw HttpError("431 Request Header Fields Too Large", "Headers exceed ${head.length} bytes.")
                }
                val byte = input.read()
                if (byte < 0) throw EOFException()
                head.append(byte.toChar())
            }
            return head.dropLast(END_OF_HEAD.length).toString()
        }

        private fun Regex.matchLine(line: String, partName: String) =
            matchEntire(line)?.destructured ?: throw HttpError("400 Bad Request", "Malformed $partName.")
    }
}
