-- CreateEnum
CREATE TYPE "GuardrailEffect" AS ENUM ('refuse', 'approval');

-- CreateEnum
CREATE TYPE "ApprovalKind" AS ENUM ('launch', 'update', 'extend');

-- CreateEnum
CREATE TYPE "ApprovalStatus" AS ENUM ('pending', 'approved', 'rejected', 'withdrawn', 'lapsed');

-- CreateTable
CREATE TABLE "Guardrail" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "targets" TEXT[],
    "teams" TEXT[],
    "blueprints" TEXT[],
    "limits" JSONB NOT NULL,
    "isShared" BOOLEAN NOT NULL,
    "effect" "GuardrailEffect" NOT NULL,
    "approvers" TEXT[],
    "note" TEXT,

    CONSTRAINT "Guardrail_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Footprint" (
    "revisionId" TEXT NOT NULL,
    "footprint" JSONB NOT NULL,
    "vpcs" INTEGER NOT NULL,
    "addresses" INTEGER NOT NULL,

    CONSTRAINT "Footprint_pkey" PRIMARY KEY ("revisionId")
);

-- CreateTable
CREATE TABLE "Approval" (
    "id" TEXT NOT NULL,
    "environmentId" TEXT NOT NULL,
    "kind" "ApprovalKind" NOT NULL,
    "status" "ApprovalStatus" NOT NULL DEFAULT 'pending',
    "requestedById" TEXT NOT NULL,
    "revisionId" TEXT,
    "previewId" TEXT,
    "terms" JSONB NOT NULL,
    "needs" JSONB NOT NULL,
    "approvers" TEXT[],
    "reason" TEXT,
    "decidedById" TEXT,
    "comment" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "decidedAt" TIMESTAMPTZ(3),
    "lapsesAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Approval_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Guardrail_name_key" ON "Guardrail"("name");

-- CreateIndex
CREATE INDEX "Approval_environmentId_createdAt_idx" ON "Approval"("environmentId", "createdAt");

-- CreateIndex
CREATE INDEX "Approval_status_createdAt_id_idx" ON "Approval"("status", "createdAt", "id");

-- CreateIndex
CREATE INDEX "Approval_revisionId_idx" ON "Approval"("revisionId");

-- CreateIndex
CREATE INDEX "Approval_previewId_idx" ON "Approval"("previewId");

-- AddForeignKey
ALTER TABLE "Footprint" ADD CONSTRAINT "Footprint_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Approval" ADD CONSTRAINT "Approval_environmentId_fkey" FOREIGN KEY ("environmentId") REFERENCES "Environment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Approval" ADD CONSTRAINT "Approval_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision"("id") ON DELETE SET NULL ON UPDATE CASCADE;

CREATE UNIQUE INDEX "Approval_one_pending" ON "Approval" ("environmentId", "kind") WHERE "status" = 'pending';
