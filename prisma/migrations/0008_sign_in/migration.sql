-- CreateEnum
CREATE TYPE "Admission" AS ENUM ('admin', 'invitation', 'rule');

-- CreateEnum
CREATE TYPE "ProviderKind" AS ENUM ('oidc', 'github');

-- AlterTable
ALTER TABLE "Membership" ADD COLUMN     "providerId" TEXT;

-- AlterTable
ALTER TABLE "Principal" ADD COLUMN     "addressConfirmed" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "admittedBy" "Admission" NOT NULL DEFAULT 'admin',
ADD COLUMN     "givenRole" "Role",
ADD COLUMN     "roleProviderId" TEXT;

-- CreateTable
CREATE TABLE "SignInProvider" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "kind" "ProviderKind" NOT NULL,
    "label" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "sealedSecret" TEXT NOT NULL,
    "enabled" BOOLEAN NOT NULL,
    "scopes" TEXT[],
    "groupsClaim" TEXT NOT NULL,
    "trustAddresses" BOOLEAN NOT NULL,
    "domains" TEXT[],
    "groups" TEXT[],
    "organizations" TEXT[],
    "defaultRole" "Role" NOT NULL,

    CONSTRAINT "SignInProvider_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "GroupMapping" (
    "providerId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "group" TEXT NOT NULL,
    "role" "Role",
    "teamId" TEXT,

    CONSTRAINT "GroupMapping_pkey" PRIMARY KEY ("providerId","position")
);

-- CreateTable
CREATE TABLE "Identity" (
    "providerId" TEXT NOT NULL,
    "issuer" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "principalId" TEXT NOT NULL,

    CONSTRAINT "Identity_pkey" PRIMARY KEY ("providerId","issuer","subject")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "email" TEXT,
    "role" "Role" NOT NULL,
    "teamIds" TEXT[],
    "inviterId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "revokedAt" TIMESTAMPTZ(3),
    "acceptedBy" TEXT,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CliLogin" (
    "secretHash" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "machine" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "scope" "TokenScope" NOT NULL,
    "ttlSeconds" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "approved" BOOLEAN,
    "principalId" TEXT,

    CONSTRAINT "CliLogin_pkey" PRIMARY KEY ("secretHash")
);

-- CreateIndex
CREATE UNIQUE INDEX "SignInProvider_name_key" ON "SignInProvider"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Identity_principalId_providerId_issuer_key" ON "Identity"("principalId", "providerId", "issuer");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");

-- CreateIndex
CREATE INDEX "Invitation_email_idx" ON "Invitation"("email");

-- CreateIndex
CREATE UNIQUE INDEX "CliLogin_code_key" ON "CliLogin"("code");

-- AddForeignKey
ALTER TABLE "Principal" ADD CONSTRAINT "Principal_roleProviderId_fkey" FOREIGN KEY ("roleProviderId") REFERENCES "SignInProvider"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GroupMapping" ADD CONSTRAINT "GroupMapping_providerId_fkey" FOREIGN KEY ("providerId") REFERENCES "SignInProvider"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GroupMapping" ADD CONSTRAINT "GroupMapping_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Identity" ADD CONSTRAINT "Identity_providerId_fkey" FOREIGN KEY ("providerId") REFERENCES "SignInProvider"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Identity" ADD CONSTRAINT "Identity_principalId_fkey" FOREIGN KEY ("principalId") REFERENCES "Principal"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_inviterId_fkey" FOREIGN KEY ("inviterId") REFERENCES "Principal"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CliLogin" ADD CONSTRAINT "CliLogin_principalId_fkey" FOREIGN KEY ("principalId") REFERENCES "Principal"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_providerId_fkey" FOREIGN KEY ("providerId") REFERENCES "SignInProvider"("id") ON DELETE SET NULL ON UPDATE CASCADE;
