package io.mapjoin.hadoop;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.v2.api.MRClientProtocolPB;
import org.apache.hadoop.security.KerberosInfo;
import org.apache.hadoop.security.SecurityInfo;
import org.apache.hadoop.security.token.TokenInfo;
import org.apache.hadoop.yarn.security.client.ClientToAMTokenSelector;
import org.jspecify.annotations.Nullable;

/**
 * Provides Hadoop RPC with the token selector for the ApplicationMaster on a secured cluster. Hadoop ships this
 * provider only in a server jar, and a client cannot fetch counters without it. This class is registered in
 * {@code META-INF/services}.
 */
@TokenInfo(ClientToAMTokenSelector.class)
public final class AppMasterSecurityInfo extends SecurityInfo {
    @Override
    public @Nullable KerberosInfo getKerberosInfo(Class<?> protocol, Configuration configuration) {
        return null;
    }

    @Override
    public @Nullable TokenInfo getTokenInfo(Class<?> protocol, Configuration configuration) {
        return protocol == MRClientProtocolPB.class ? AppMasterSecurityInfo.class.getAnnotation(TokenInfo.class) : null;
    }
}
