// On-demand USD per hour in us-east-1: a family to a line, with `xl` for `xlarge`.

export const EC2_LINUX = `
t1 micro=0.02
t2 nano=0.0058 micro=0.0116 small=0.023 medium=0.0464 large=0.0928 xl=0.1856 2xl=0.3712
t3 nano=0.0052 micro=0.0104 small=0.0208 medium=0.0416 large=0.0832 xl=0.1664 2xl=0.3328
t3a nano=0.0047 micro=0.0094 small=0.0188 medium=0.0376 large=0.0752 xl=0.1504 2xl=0.3008
t4g nano=0.0042 micro=0.0084 small=0.0168 medium=0.0336 large=0.0672 xl=0.1344 2xl=0.2688
m1 small=0.044 medium=0.087 large=0.175 xl=0.35
m3 medium=0.067 large=0.133 xl=0.266 2xl=0.532
m4 large=0.1 xl=0.2 2xl=0.4 4xl=0.8 16xl=3.2
m5 large=0.096 xl=0.192 2xl=0.384 4xl=0.768 8xl=1.536 12xl=2.304 16xl=3.072
m5a large=0.086 xl=0.172 2xl=0.344 4xl=0.688 8xl=1.376 12xl=2.064 16xl=2.752
m6a large=0.0864 xl=0.1728 2xl=0.3456 4xl=0.6912 8xl=1.3824 12xl=2.0736 16xl=2.7648
m6g medium=0.0385 large=0.077 xl=0.154 2xl=0.308 4xl=0.616 8xl=1.232 12xl=1.848 16xl=2.464
m6i large=0.096 xl=0.192 2xl=0.384 4xl=0.768 8xl=1.536 12xl=2.304 16xl=3.072
m7a medium=0.05796 large=0.11592 xl=0.23184 2xl=0.46368 4xl=0.92736 8xl=1.85472 12xl=2.78208 16xl=3.70944
m7g medium=0.0408 large=0.0816 xl=0.1632 2xl=0.3264 4xl=0.6528 8xl=1.3056 12xl=1.9584 16xl=2.6112
m7i large=0.1008 xl=0.2016 2xl=0.4032 4xl=0.8064 8xl=1.6128 12xl=2.4192 16xl=3.2256
m7i-flex large=0.09576 xl=0.19152 2xl=0.38304 4xl=0.76608 8xl=1.53216 12xl=2.29824 16xl=3.06432
m8g medium=0.04488 large=0.08976 xl=0.17952 2xl=0.35904 4xl=0.71808 8xl=1.43616 12xl=2.15424 16xl=2.87232
c4 large=0.1 xl=0.199 2xl=0.398 4xl=0.796 8xl=1.591
c5 large=0.085 xl=0.17 2xl=0.34 4xl=0.68 12xl=2.04
c6a large=0.0765 xl=0.153 2xl=0.306 4xl=0.612 8xl=1.224 12xl=1.836 16xl=2.448
c6g medium=0.034 large=0.068 xl=0.136 2xl=0.272 4xl=0.544 8xl=1.088 12xl=1.632 16xl=2.176
c6i large=0.085 xl=0.17 2xl=0.34 4xl=0.68 8xl=1.36 12xl=2.04 16xl=2.72
c7a medium=0.05132 large=0.10264 xl=0.20528 2xl=0.41056 4xl=0.82112 8xl=1.64224 12xl=2.46336 16xl=3.28448
c7g medium=0.0363 large=0.0725 xl=0.145 2xl=0.29 4xl=0.58 8xl=1.16 12xl=1.74 16xl=2.32
c7i large=0.08925 xl=0.1785 2xl=0.357 4xl=0.714 8xl=1.428 12xl=2.142 16xl=2.856
c8g medium=0.03988 large=0.07976 xl=0.15952 2xl=0.31904 4xl=0.63808 8xl=1.27616 12xl=1.91424 16xl=2.55232
r4 large=0.133 xl=0.266 2xl=0.532 4xl=1.064 8xl=2.128 16xl=4.256
r5 large=0.126 xl=0.252 2xl=0.504 4xl=1.008 8xl=2.016 12xl=3.024 16xl=4.032
r6a large=0.1134 xl=0.2268 2xl=0.4536 4xl=0.9072 8xl=1.8144 12xl=2.7216 16xl=3.6288
r6g medium=0.0504 large=0.1008 xl=0.2016 2xl=0.4032 4xl=0.8064 8xl=1.6128 12xl=2.4192 16xl=3.2256
r6i large=0.126 xl=0.252 2xl=0.504 4xl=1.008 8xl=2.016 12xl=3.024 16xl=4.032
r7g medium=0.0536 large=0.1071 xl=0.2142 2xl=0.4284 4xl=0.8568 8xl=1.7136 12xl=2.5704 16xl=3.4272
r7i large=0.1323 xl=0.2646 2xl=0.5292 4xl=1.0584 8xl=2.1168 12xl=3.1752 16xl=4.2336
r8g medium=0.05891 large=0.11782 xl=0.23564 2xl=0.47128 4xl=0.94256 8xl=1.88512 12xl=2.82768 16xl=3.77024
i3 large=0.156 xl=0.312 2xl=0.624 4xl=1.248 8xl=2.496 16xl=4.992
i4i large=0.172 xl=0.343 2xl=0.686 4xl=1.373 8xl=2.746 12xl=4.118 16xl=5.491
g4dn xl=0.526 2xl=0.752 4xl=1.204 8xl=2.176 12xl=3.912 16xl=4.352
g5 xl=1.006 2xl=1.212 4xl=1.624 8xl=2.448 12xl=5.672 16xl=4.096
g6 xl=0.8048 2xl=0.9776 4xl=1.3232 8xl=2.0144 12xl=4.6016 16xl=3.3968
`;

export const RDS_MYSQL = `
t2 micro=0.017 small=0.034 medium=0.068 large=0.136 xl=0.272 2xl=0.544
m4 large=0.175 xl=0.35 2xl=0.7 4xl=1.401
m5d large=0.21 xl=0.419 2xl=0.838 4xl=1.676
m6g large=0.152 xl=0.304 2xl=0.608 4xl=1.216 8xl=2.432
m7g large=0.168 xl=0.337 2xl=0.674 4xl=1.348 8xl=2.696
m8g large=0.168 xl=0.336 2xl=0.672 4xl=1.344 8xl=2.688
r4 large=0.24 xl=0.48 2xl=0.96 4xl=1.92 8xl=3.84
r6g large=0.215 xl=0.43 2xl=0.859 4xl=1.718 8xl=3.437
r6i large=0.24 xl=0.48 2xl=0.96 4xl=1.92 8xl=3.84
r7g large=0.239 xl=0.478 2xl=0.956 4xl=1.913 8xl=3.825
r8g large=0.239 xl=0.478 2xl=0.956 4xl=1.912 8xl=3.824
`;

export const RDS_MYSQL_UNDATED = `
t3 micro=0.017 small=0.034 medium=0.068 large=0.136 xl=0.272 2xl=0.544
t4g micro=0.016 small=0.032 medium=0.065 large=0.129 xl=0.258 2xl=0.517
m5 large=0.171 xl=0.342 2xl=0.684 4xl=1.368
m6i large=0.171 xl=0.342 2xl=0.684
r5 large=0.24 xl=0.48 2xl=0.96 4xl=1.92 8xl=3.84
`;

export const ELASTICACHE_REDIS = `
t2 micro=0.017 small=0.034 medium=0.068
t3 micro=0.017 small=0.034 medium=0.068
t4g micro=0.016 small=0.032 medium=0.065
m4 large=0.156 xl=0.311 2xl=0.623 4xl=1.245
m5 large=0.156 xl=0.311 2xl=0.623 4xl=1.245
m6g large=0.149 xl=0.297 2xl=0.593 4xl=1.186 8xl=2.372
m7g large=0.158 xl=0.315 2xl=0.629 4xl=1.257 8xl=2.514
r5 large=0.216 xl=0.431 2xl=0.862 4xl=1.724
r6g large=0.206 xl=0.411 2xl=0.821 4xl=1.642 8xl=3.284
r7g large=0.219 xl=0.437 2xl=0.873 4xl=1.745 8xl=3.491
`;
