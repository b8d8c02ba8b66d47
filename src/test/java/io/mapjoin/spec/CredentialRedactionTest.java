package io.mapjoin.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests which property values and locations are redacted. Every credential contains {@code s3cr3t}. */
class CredentialRedactionTest {
    private static final JobSpec JOB = JobSpec.of(InputSpec.of(List.of("/w"), "/s"), "/o");

    private static JobSpec createJob(String property) {
        String[] nameAndValue = property.split("=", 2);
        return JOB.withProperties(Map.of(nameAndValue[0], nameAndValue[1]));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fs.s3a.secret.key=s3cr3t",
                "fs.s3a.session.token=s3cr3t",
                "fs.azure.account.key.climate.blob.core.windows.net=s3cr3t",
                "fs.azure.sas.data.climate=sv=2024&sig=s3cr3t",
                "fs.oss.accessKeySecret=s3cr3t",
                "fs.ftp.password.localhost=s3cr3t",
                "service.APIKEY=s3cr3t",
                "service.authToken2=s3cr3t",
                "store.pw=s3cr3t",
                "mapreduce.map.env.DB_PASS=s3cr3t",
                "mapreduce.map.env=TZ=UTC,PGPASSWORD=s3cr3t,LANG=C",
                "mapreduce.map.env=JAVA_TOOL_OPTIONS=-Dpwd=s3cr3t",
                "mapreduce.map.java.opts=-Xmx2g -Djavax.net.ssl.trustStorePassword='s3cr3t' -ea",
                "mapreduce.map.java.opts=-Dhttp.proxyPassword=s3cr3t",
                "mapreduce.map.java.opts=-javaagent:agent.jar=port=1,token=s3cr3t",
                "loader.arguments=--user ann --password s3cr3t",
                "loader.options={\"user\": \"ann\", \"password\": \"s3cr3t\"}",
                "loader.headers=Authorization: Bearer s3cr3t",
                "fs.defaultFS=ftp://ann:s3cr3t@localhost/",
                "cache.url=redis://:s3cr3t@localhost:6379",
                "source.url=https://s3cr3t@localhost/repository",
                "source.url=https://localhost/data?sv=2024&sig=s3cr3t",
                "source.url=https://localhost/data?X-Amz-Signature=s3cr3t",
                "database.url=jdbc:sqlserver://localhost:1433;user=ann;Password=s3cr3t;encrypt=true",
                "database.url=jdbc:oracle:thin:ann/s3cr3t@localhost:1521/db",
                "storage.connection=AccountName=climate;AccountKey=s3cr3t",
                "hadoop.security.credential.provider.path=jceks://ann:s3cr3t@localhost/store"
            })
    void redactsCredential(String property) {
        JobSpec job = createJob(property);

        assertThat(job.toPersistentSpec().properties().values()).containsExactly("<redacted>");
        assertThat(job.toReportSpec().properties().values()).containsExactly("<redacted>");
        assertThat(TextRedactor.redactForDisplay("Login with \"s3cr3t\" failed", job))
                .isEqualTo("Login with \"<redacted>\" failed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mapreduce.map.java.opts=-Xmx2g -XX:+UseG1GC -Djava.security.auth.login.config=/etc/jaas.conf",
                "mapreduce.map.java.opts=-Djavax.net.ssl.keyStore=/etc/client.jks -verbose:gc",
                "mapreduce.map.env=HADOOP_MAPRED_HOME=/opt/hadoop,LD_LIBRARY_PATH=$PWD:/opt/lib",
                "mapreduce.map.output.key.class=org.apache.hadoop.io.Text",
                "hadoop.security.authentication=kerberos",
                "hadoop.security.credential.provider.path=jceks://hdfs@namenode:8020/user/ann/store.jceks",
                "hadoop.security.key.provider.path=kms://https@keys:9600/kms",
                "fs.s3a.aws.credentials.provider=com.example.Provider",
                "fs.azure.account.auth.type.climate.dfs.core.windows.net=OAuth",
                "dfs.block.access.token.enable=true",
                "dfs.namenode.kerberos.principal=nn/_HOST@EXAMPLE.COM",
                "dfs.namenode.keytab.file=/etc/nn.keytab",
                "mapreduce.job.hdfs-servers.token-renewal.exclude=backup",
                "archive.url=abfs://data@climate.dfs.core.windows.net/",
                "archive.url=hdfs://namenode:8020/user/ann@EXAMPLE.COM",
                "database.url=jdbc:postgresql://localhost/db?user=ann&ssl=true"
            })
    void jobFileKeepsOtherValueButReportDoesNot(String property) {
        JobSpec job = createJob(property);

        assertThat(job.toPersistentSpec().properties()).isEqualTo(job.properties());
        assertThat(job.toReportSpec().properties().values()).containsExactly("<redacted>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"mapreduce.job.reduces=4", "mapreduce.job.queuename=night", "fs.defaultFS=hdfs://key-host:8020"})
    void reportKeepsAllowListedValue(String property) {
        assertThat(createJob(property).toReportSpec().properties())
                .isEqualTo(createJob(property).properties());
    }

    @Test
    void storedTextKeepsOnlyAllowListedAndTrivialValues() {
        JobSpec job = JOB.withProperties(
                Map.of("vendor.a", "north", "vendor.b", "1", "vendor.c", "true", "mapreduce.job.queuename", "night"));
        String text = "north, northern, 1, true, night";

        assertThat(TextRedactor.redactForStorage(text, job)).isEqualTo("<redacted>, northern, 1, true, night");
        assertThat(TextRedactor.redactForDisplay(text, job)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ftp://ann:s3cr3t@localhost/w",
                "s3a://id:a/s3cr3t@bucket/w",
                "webhdfs://localhost/w?token=s3cr3t"
            })
    void locationWithCredentialIsRejectedAndNotStored(String location) {
        JobSpec job = JOB.with(JobOptions.WEATHER, List.of(location));

        assertThat(job.toPersistentSpec().input().weather().get(0))
                .contains("<redacted>")
                .doesNotContain("s3cr3t");
        for (JobSpec invalidJob : List.of(job, job.toPersistentSpec())) {
            assertThatThrownBy(invalidJob::validateCredentials)
                    .hasMessageContaining("contains a credential")
                    .hasMessageNotContaining("s3cr3t");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hdfs://namenode:8020/key=1/ann@EXAMPLE.COM/19??.gz",
                "abfs://data@climate/w",
                "hdfs://[::1]:8020/a@b"
            })
    void ordinaryLocationIsKept(String location) {
        JobSpec job = JOB.with(JobOptions.WEATHER, List.of(location));

        job.validateCredentials();
        assertThat(job.toReportSpec().input().weather()).containsExactly(location);
    }
}
