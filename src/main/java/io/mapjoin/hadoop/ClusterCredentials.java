package io.mapjoin.hadoop;

import com.sun.security.auth.module.Krb5LoginModule;
import io.mapjoin.config.ClusterProfile;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.LoginException;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosName;
import org.jspecify.annotations.Nullable;

/**
 * The user's credentials for one cluster. Hadoop's Kerberos setting is global to the JVM. The first secured cluster
 * enables it permanently, and unsecured clusters then use the fallback to simple authentication, so both can be used
 * concurrently.
 *
 * @param expirationTime the time at which the Kerberos ticket expires
 */
record ClusterCredentials(UserGroupInformation user, Instant expirationTime) {
    private static final String KRB5_CONF_PROPERTY = "java.security.krb5.conf";
    private static final String TOKEN_USE_IP_PROPERTY = "hadoop.security.token.service.use_ip";
    private static final @Nullable String INITIAL_KRB5_CONF = System.getProperty(KRB5_CONF_PROPERTY);

    static ClusterCredentials authenticate(ClusterConfiguration clusterConfig) throws IOException {
        HostEnvironment.skipHostNameLookup();
        HostEnvironment.ensureLoginUser();
        // Hadoop cannot determine the local user name after Kerberos has been enabled.
        String localUserName = UserGroupInformation.getLoginUser().getShortUserName();
        if (!clusterConfig.isSecured()) {
            String userName = StringUtils.defaultIfEmpty(clusterConfig.profile().user(), localUserName);
            return new ClusterCredentials(UserGroupInformation.createRemoteUser(userName), Instant.MAX);
        }
        try {
            return authenticateWithKerberos(clusterConfig);
        } catch (LoginException e) {
            ClusterProfile profile = clusterConfig.profile();
            throw profile.keytab().isEmpty()
                    ? MapJoinException.failed(e, "yarn.noTicket")
                    : MapJoinException.failed(
                            e,
                            "yarn.keytabLoginFailed",
                            profile.user(),
                            profile.keytab(),
                            ExceptionMessages.describeCause(e));
        }
    }

    private static synchronized ClusterCredentials authenticateWithKerberos(ClusterConfiguration clusterConfig)
            throws IOException, LoginException {
        applyKerberosConfiguration(clusterConfig.profile());
        Subject subject = new Subject();
        // Hadoop's login reads the realm before it reloads krb5.conf, so it cannot switch realms.
        Krb5LoginModule loginModule = new Krb5LoginModule();
        loginModule.initialize(subject, null, new HashMap<>(), createLoginOptions(clusterConfig));
        loginModule.login();
        loginModule.commit();

        Configuration securityConfig = new Configuration(false);
        SecurityUtil.setAuthenticationMethod(UserGroupInformation.AuthenticationMethod.KERBEROS, securityConfig);
        clusterConfig
                .createBaseConfiguration()
                .getValByRegex("^hadoop\\.security\\.auth_to_local")
                .forEach(securityConfig::set);
        securityConfig.set(TOKEN_USE_IP_PROPERTY, clusterConfig.getProperty(TOKEN_USE_IP_PROPERTY, "true"));
        KerberosName.resetDefaultRealm();
        UserGroupInformation.setConfiguration(securityConfig);
        SecurityUtil.setConfiguration(securityConfig);
        Instant expirationTime = subject.getPrivateCredentials(KerberosTicket.class)
                .iterator()
                .next()
                .getEndTime()
                .toInstant();
        return new ClusterCredentials(UserGroupInformation.getUGIFromSubject(subject), expirationTime);
    }

    /**
     * Selects the {@code krb5.conf} in the site directory of {@code profile}, if present, so that no system-wide
     * Kerberos configuration is required.
     */
    private static void applyKerberosConfiguration(ClusterProfile profile) {
        File siteKrb5File = new File(profile.siteDirectory(), "krb5.conf");
        String krb5Path = !profile.siteDirectory().isEmpty() && siteKrb5File.isFile()
                ? siteKrb5File.getPath()
                : INITIAL_KRB5_CONF;
        if (krb5Path == null) {
            System.clearProperty(KRB5_CONF_PROPERTY);
        } else {
            System.setProperty(KRB5_CONF_PROPERTY, krb5Path);
        }
    }

    private static Map<String, String> createLoginOptions(ClusterConfiguration clusterConfig) {
        ClusterProfile profile = clusterConfig.profile();
        Map<String, String> options = new HashMap<>(Map.of("refreshKrb5Config", "true", "doNotPrompt", "true"));
        if (!profile.user().isEmpty()) {
            options.put("principal", profile.user());
        }
        if (profile.keytab().isEmpty()) {
            options.put("useTicketCache", "true");
            String ticketCachePath = clusterConfig.getProperty("hadoop.security.kerberos.ticket.cache.path", "");
            if (!ticketCachePath.isEmpty()) {
                options.put("ticketCache", ticketCachePath);
            }
        } else {
            options.putAll(Map.of("useKeyTab", "true", "keyTab", profile.keytab()));
        }
        return options;
    }
}
