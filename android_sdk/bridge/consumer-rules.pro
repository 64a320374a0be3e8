# Rules for a minified debug build. The bridge accesses these classes and members by reflection (see Reflection.kt).
-keepnames class androidx.** extends android.view.View
-keepnames class com.google.android.material.** extends android.view.View
-keepnames class * extends androidx.fragment.app.Fragment
-keepclassmembers class androidx.**, com.google.android.material.** {
    public *** getLayoutManager();
    public boolean canScrollVertically();
    public boolean canScrollHorizontally();
    public int getOrientation();
    public int getCurrentItem();
    public void setCurrentItem(int, boolean);
    public int getTotalScrollRange();
    public java.lang.CharSequence getTitle();
    public java.lang.CharSequence getHint();
    public java.lang.CharSequence getError();
    public float getValue*();
    public float getStepSize();
    public boolean isCheckable();
    public boolean isAnimating();
    public void closeDrawers();
    public *** getOnBackPressedDispatcher();
    public boolean hasEnabledCallbacks();
    public *** get*FragmentManager();
    public *** getPrimaryNavigationFragment();
}
-keepclassmembers class com.google.android.material.slider.** {
    *** touchListeners;
    public void on*TrackingTouch(java.lang.Object);
}
-keepclassmembers class * extends android.view.View { public com.facebook.react.uimanager.PointerEvents getPointerEvents(); }
-dontwarn com.facebook.react.**
-keepclassmembers class androidx.drawerlayout.widget.DrawerLayout$LayoutParams { public int gravity; }
-keepclassmembers class androidx.fragment.app.** {
    *** mBackStack;
    *** mOps;
    int mCmd;
    *** mFragment;
    public java.lang.String getName();
}

# Compose is optional, and is also partly accessed by reflection (see ComposeReflection.kt).
-dontwarn androidx.compose.**
-dontwarn kotlinx.coroutines.**
-keep class androidx.compose.runtime.Recomposer*, androidx.compose.runtime.BroadcastFrameClock* { *; }
-keep class androidx.compose.runtime.internal.AwaiterQueue { *; }
-keep class androidx.compose.ui.node.LayoutNode, androidx.compose.ui.node.NodeCoordinator { *; }
-keep class androidx.compose.ui.node.HitTestResult, androidx.compose.ui.semantics.SemanticsNode { *; }
-keepnames class androidx.compose.**.InfiniteTransition*, androidx.compose.**.TextFieldCursorKt*
-keepnames class androidx.compose.**.MarqueeModifierNode*, androidx.compose.**.GlobalSnapshotManager*
-keepnames class androidx.compose.**.SnapshotStateKt__SnapshotFlowKt*, androidx.compose.**.LinkAnnotation
-keepclassmembers class androidx.compose.ui.platform.AndroidUiDispatcher { *** lock; *** toRunTrampolined; }
-keepnames class androidx.navigation.**
-keepclassmembers class androidx.navigation.**, androidx.lifecycle.** {
    *** backQueue;
    *** observerMap;
    public *** getDestination();
    public *** getLifecycle();
    public java.lang.String getNavigatorName();
    public java.lang.String getRoute();
}
-keepclassmembers class androidx.compose.**, androidx.collection.** {
    *** $value;
    *** annotations;
    *** coordinator;
    *** *imeOptions;
    *** keyboardOptions;
    *** keyboardType;
    *** packedValue;
    *** state;
    *** asList();
    *** getInputText();
    *** getIsEditable();
    *** getLayoutInfo();
    *** getOnImeAction();
    int getPageS*();
    boolean isEmpty();
}
