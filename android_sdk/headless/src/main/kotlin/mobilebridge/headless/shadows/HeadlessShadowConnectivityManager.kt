package mobilebridge.headless.shadows

import android.net.ConnectivityManager
import android.net.ConnectivityManager.NetworkCallback
import android.net.Network
import android.net.NetworkCapabilities
import android.net.NetworkRequest
import android.os.Build
import android.os.Handler
import android.os.Looper
import org.robolectric.Shadows.shadowOf
import org.robolectric.annotation.Implementation
import org.robolectric.annotation.Implements
import org.robolectric.shadows.ShadowConnectivityManager

/**
 * Reports the active network as online and notifies network callbacks. Robolectric's network lacks the internet
 * capability and triggers no callback, so an app would behave as if it were offline.
 */
@Implements(ConnectivityManager::class)
class HeadlessShadowConnectivityManager : ShadowConnectivityManager() {
    @Implementation
    public override fun getNetworkCapabilities(network: Network?): NetworkCapabilities? =
        super.getNetworkCapabilities(network)?.also { capabilities ->
            shadowOf(capabilities).addCapability(NetworkCapabilities.NET_CAPABILITY_INTERNET)
            shadowOf(capabilities).addCapability(NetworkCapabilities.NET_CAPABILITY_VALIDATED)
        }

    /** Robolectric's other overloads delegate to this method or to [registerDefaultNetworkCallback]. */
    @Implementation(minSdk = Build.VERSION_CODES.O)
    public override fun registerNetworkCallback(request: NetworkRequest, callback: NetworkCallback, handler: Handler?) {
        super.registerNetworkCallback(request, callback, handler)
        notifyNetworkAvailable(callback, handler, request.networkCapabilities.transportTypes)
    }

    @Implementation(minSdk = Build.VERSION_CODES.O)
    public override fun registerDefaultNetworkCallback(callback: NetworkCallback, handler: Handler?) {
        super.registerDefaultNetworkCallback(callback, handler)
        notifyNetworkAvailable(callback, handler, transports = intArrayOf())
    }

    /** An empty [transports] matches any network. */
    private fun notifyNetworkAvailable(callback: NetworkCallback, handler: Handler?, transports: IntArray) {
        val network = activeNetwork ?: return
        val capabilities = getNetworkCapabilities(network) ?: return
        if (transports.isNotEmpty() && transports.none(capabilities::hasTransport)) return
        (handler ?: Handler(Looper.getMainLooper())).post {
            callback.onAvailable(network)
            callback.onCapabilitiesChanged(network, capabilities)
        }
    }
}
