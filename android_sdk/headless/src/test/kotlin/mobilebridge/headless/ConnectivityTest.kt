package mobilebridge.headless

import android.net.ConnectivityManager
import android.net.Network
import android.net.NetworkCapabilities
import android.net.NetworkRequest
import org.junit.Test
import kotlin.test.assertEquals
import kotlin.test.assertTrue

class ConnectivityTest : HeadlessSystemTestBase() {
    private val connectivityManager get() = firstActivity.getSystemService(ConnectivityManager::class.java)
    private val notifiedCallbacks = mutableListOf<String>()

    private fun createCallback(name: String) = object : ConnectivityManager.NetworkCallback() {
        override fun onAvailable(network: Network) {
            notifiedCallbacks += name
        }
    }

    @Test
    fun `active network has the internet capability`() {
        val network = connectivityManager.activeNetwork
        val capabilities = checkNotNull(connectivityManager.getNetworkCapabilities(network))

        assertTrue(capabilities.hasCapability(NetworkCapabilities.NET_CAPABILITY_INTERNET))
    }

    @Test
    fun `onAvailable is called only for requests that match the network's transport`() {
        val vpnRequest = NetworkRequest.Builder().addTransportType(NetworkCapabilities.TRANSPORT_VPN)

        connectivityManager.registerNetworkCallback(vpnRequest.build(), createCallback("vpn"))
        connectivityManager.registerNetworkCallback(NetworkRequest.Builder().build(), createCallback("any"))
        connectivityManager.registerDefaultNetworkCallback(createCallback("default"))
        system.runUntil { "default" in notifiedCallbacks }

        assertEquals(listOf("any", "default"), notifiedCallbacks)
    }
}
